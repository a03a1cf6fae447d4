"""Games about ten times the usual length, where the rules allow, as steps to put any room through.

Ann and Bo are people. The other seats, as many as the game takes, are bots whose moves the steps make.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import cycle
from typing import Any, NamedTuple

import chess

from games import registry, words
from games.bluff.model import Challenge, PlayCard, claims_over
from games.boggle.board import solve
from games.boggle.rules import Claim
from games.chance import Chance
from games.chess.model import play_of
from games.game import Action, Seat
from games.go.board import POINTS, coordinates
from games.go.model import MAX_MOVES, Pass, Place
from games.scattergories.model import Submit
from games.sketchit.canvas import ERASER, MAX_POINTS, Draw
from games.sketchit.state import Pick
from games.tiles.actions import Lay
from games.tiles.moves import plays
from huddle.room import actions
from huddle.room.limits import MAX_SEATS
from tests.games.scripts import script
from tests.party import Party
from tools.bench.ink import scribble

ANN, BO = 0, 1
NAMES = ("Ann", "Bo")
CHAT = 100  # lines in each game
STROKE = 20  # points
HOUR = {"seconds": 3600}

# The options, the most moves, and a seat's ideas in the order to try them.
Way = tuple[dict[str, Any], int, Callable[[Any, Seat, Chance], Iterable[Action]]]


class Step(NamedTuple):
    seat: int  # its place among the room's players
    action: Action


class Long(NamedTuple):
    key: str
    opening: list[Step]
    steps: list[Step]  # the moves and the chat
    ending: Step

    def moves(self) -> list[int]:
        """Which of the steps are not chat."""
        return [at for at, step in enumerate(self.steps) if not isinstance(step.action, actions.Chat)]


def _boggle(view: Any, seat: Seat, chance: Chance) -> Iterable[Action]:
    return map(Claim, chance.shuffled(word for word in solve(view.dice) if word not in view.found))


def _scattergories(view: Any, seat: Seat, chance: Chance) -> Iterator[Action]:
    while True:
        word = view.letter.lower()
        while (letters := words.next_letters(word)) and (len(word) < 4 or not words.is_word(word)):
            word += chance.choice(letters)
        yield Submit(word)


def _sketchit(view: Any, seat: Seat, chance: Chance) -> Iterator[Action]:
    if view.phase == "picking":
        yield Pick(0)
    yield Draw(view.next_id, chance.below(ERASER), 16, scribble(STROKE, chance.below(10_000)))


def _chess(view: Any, seat: Seat, chance: Chance) -> Iterable[Action]:
    """Captures and pawn moves are saved for when the fifty-move rule needs one."""
    board = chess.Board(view.fen)
    legal = sorted(chance.shuffled(view.legal), key=lambda uci: board.is_zeroing(chess.Move.from_uci(uci)))
    return map(play_of, legal[::-1] if board.halfmove_clock > 80 else legal)


def _go(view: Any, seat: Seat, chance: Chance) -> Iterable[Action]:
    return [*(Place(*coordinates(point)) for point in chance.shuffled(POINTS)), Pass()]


def _tiles(view: Any, seat: Seat, chance: Chance) -> Iterable[Action]:
    found = chance.shuffled(play for batch in plays(view.position, "".join(view.rack)) for play in batch)
    return (Lay(play.tiles) for play in sorted(found, key=lambda play: len(play.places)))


def _bluff(view: Any, seat: Seat, chance: Chance) -> Iterator[Action]:
    yield Challenge()
    yield PlayCard(card := chance.choice(view.hand), chance.choice([card, claims_over(view.claim)[-1]]))


_WAYS: dict[str, Way] = {
    "boggle": (HOUR, 1000, _boggle),
    "scattergories": (HOUR, 100 * MAX_SEATS, _scattergories),
    "sketchit": (HOUR, 1 + MAX_POINTS // STROKE, _sketchit),
    "chess": ({}, 800, _chess),
    "go": ({}, MAX_MOVES - 1, _go),
    "tiles": ({"bonus": True, "blanks": True}, 1000, _tiles),
    "bluff": (HOUR | {"hp": 10}, 1000, _bluff),
}


def _way(key: str) -> Way:
    return _WAYS.get(key) or (script(key).OPTIONS, 1000, script(key).actions)


def take(party: Party, step: Step) -> None:
    party.do(list(party.room.players)[step.seat], step.action)


def night(seed: int, keys: Sequence[str]) -> list[Long]:
    """The steps hold in any room that starts from `seed` and seats Ann and then Bo."""
    party, chance, games = Party(*NAMES, seed=seed), Chance(seed), []
    for key in keys:
        opening = [Step(ANN, actions.AddBot()) for _ in range(MAX_SEATS - len(party.room.players))]
        opening += [Step(BO, actions.Ready()), Step(ANN, actions.Start(key, _way(key)[0]))]
        for step in opening:
            take(party, step)
        steps = _with_chat(list(_moves(party, key, chance)), chance)
        games.append(Long(key, opening, steps, Step(ANN, actions.EndRound())))
        take(party, games[-1].ending)
    return games


def _moves(party: Party, key: str, chance: Chance) -> Iterator[Step]:
    """Until nothing is left but to end the game."""
    (_, most, ideas), seats = _way(key), list(party.room.players)
    turns = cycle(party.room.round.seats if registry.game(key).has_bots else seats[:1])
    for _ in range(most):
        party.wait(100)
        before = party.room
        seat = next(iter(before.round.waiting), None) or next(turns)
        for action in ideas(party.view(seat).game, seat, chance):
            if not party.attempt(seat, action) and party.room.running:
                yield Step(seats.index(seat), action)
                break
            party.room = before
        else:
            return


def _with_chat(moves: list[Step], chance: Chance) -> list[Step]:
    steps = moves.copy()
    for line in reversed(range(CHAT)):
        text = " ".join(str(chance.below(1 << 20)) for _ in range(chance.between(1, 12)))
        steps.insert(line * len(moves) // CHAT, Step(line % 2, actions.Chat(text)))
    return steps
