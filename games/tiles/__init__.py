"""Word Tiles: a crossword game on an 11×11 board."""

from collections.abc import Hashable, Iterator

from games.chance import Chance
from games.game import Action, Choice, Feat, Game, Level, Memory, Move, Result, Seat, seconds_choice
from games.tiles import bot, rules
from games.tiles.actions import Arrange, Exchange, Lay, Options, Pass
from games.tiles.rules import State, Turn, View
from games.words import CRUDE, commonness

_OFF_ON = ((False, "Off"), (True, "On"))


class WordTiles(Game[State, View, Options]):
    key = "tiles"
    title = "Word Tiles"
    blurb = "Build a crossword together, and outscore everyone doing it."
    how_to = (
        "Lay tiles from your rack in one line to spell a word. The first covers the star and scores double.",
        "Every later play touches the board, and every word it makes must be real.",
        "Use all seven tiles for 50 more. Tiles left at the end count against you.",
    )
    minutes = 20
    max_seats = rules.MAX_SEATS

    state_type = State
    options_type = Options
    settings = (
        Choice("bonus", "Bonus squares", _OFF_ON),
        Choice("blanks", "Blank tiles", _OFF_ON),
        Choice("seconds", "Time per turn", ((0, "No limit"), *seconds_choice(30, 60, 120).values)),
    )
    actions = (Lay, Pass, Exchange, Arrange)

    def setup(self, seats: tuple[Seat, ...], options: Options, seed: int, memory: Memory) -> State:
        return rules.setup(seats, options, seed)

    def apply(self, state: State, seat: Seat, action: Action, now: int) -> State:
        return rules.apply(state, seat, action, now)

    def view(self, state: State, seat: Seat | None) -> View:
        return rules.view(state, seat)

    def points(self, state: State) -> dict[Seat, int]:
        return state.points

    def result(self, state: State) -> Result | None:
        return state.result

    def stop(self, state: State, now: int) -> State:
        return rules.finish(state, "ended early")

    def deadline(self, state: State) -> int | None:
        return state.deadline

    def expire(self, state: State, now: int) -> State:
        return self.skip(state, state.turn, now) if state.turn else state

    def join(self, state: State, seat: Seat, now: int) -> State | None:
        return rules.join(state, seat)

    def waiting_on(self, state: State) -> tuple[Seat, ...]:
        return (state.turn,) if state.turn else ()

    def skip(self, state: State, seat: Seat, now: int) -> State:
        return rules.end_turn(state, Turn(seat, "skip"), now)

    def feats(self, state: State) -> Iterator[Feat]:
        for seat, play in state.best.items():
            word = "one play" if commonness(play.words[0]) == CRUDE else play.words[0].upper()
            yield Feat("Big play", seat, play.points, f"Scored {play.points} with {word} in Word Tiles")

    def cue(self, view: View, seat: Seat) -> Hashable | None:
        return view.turns if view.turn == seat else None

    def think(self, view: View, seat: Seat, level: Level, chance: Chance) -> Iterator[Move | None]:
        return bot.think(view, level, chance)


GAME = WordTiles()
