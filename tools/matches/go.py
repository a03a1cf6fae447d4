"""Play a Go bot against another, a beginner or GNU Go: `python -m tools.matches.go hard gnugo`."""

import argparse
import time
from collections import Counter

from games.chance import Chance
from games.game import LEVELS, Action, Level
from games.go import GAME
from games.go.board import coordinates
from games.go.model import Accept, Options, Pass, Place, View
from games.go.playout import is_playable
from games.go.sgf import spots_in
from tools.gnugo import GnuGo, gnugo, spot_at
from tools.matches import Player, play


def engine_player(engine: GnuGo) -> Player:
    def reply(view: View) -> Action:
        if view.phase == "marking":
            return Accept()
        engine.replay(view)
        answer = engine.ask(f"genmove {view.colour}")
        return Pass() if answer == "PASS" else Place(*spot_at(answer))

    return reply


def beginner(chance: Chance) -> Player:
    """Takes what is in atari, runs from atari, and otherwise plays at random where it is not in atari."""

    def reply(view: View) -> Action:
        if view.phase == "marking":
            return Accept()
        board = view.as_board()
        safe = [point for point in board.empty if is_playable(board, point) and board.breath(point) > 1]
        urgent = {
            free.bit_length() >> 1
            for chain in board.all_chains()
            if (free := board.liberties[board.heads[chain[0]]]).bit_count() == 1
        }
        moves = [point for point in safe if point in urgent] or safe
        return Place(*coordinates(chance.choice(moves))) if moves else Pass()

    return reply


def match(level: Level, opponent: Player, referee: GnuGo, games: int, seed: int) -> None:
    """Play with colours alternating, and print each game and the score."""
    tally: Counter[str] = Counter()
    started = time.process_time()
    for number in range(games):
        sides: list[tuple[str, Player]] = [("bot", level), ("opponent", opponent)]
        state = play(GAME, Options(), dict(sides[::-1] if number % 2 else sides), seed + number)
        view, won = GAME.view(state, None), GAME.points(state)["bot"]
        referee.replay(view)
        verdict, length = referee.ask("final_score"), len(spots_in(view.moves))
        tally.update(won=won, moves=length, same_winner=verdict[0] == state.outcome[0])
        tally.update(same_marks=set(view.dead) == referee.spots("final_status_list dead"))
        outcome = "won" if won else "lost"
        print(f"{number + 1:3}  {outcome:4}  {view.outcome} in {length} moves; referee {verdict}", flush=True)
    print(f"{level} won {tally['won']} of {games}: {tally['won'] / games:.0%}")
    print(f"GNU Go named the same winner in {tally['same_winner']}, dead stones in {tally['same_marks']}")
    seconds = 2 * (time.process_time() - started) / tally["moves"]
    print(f"{seconds:.3f} s of CPU for a move of both sides, less GNU Go's")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", choices=LEVELS)
    parser.add_argument("opponent", choices=(*LEVELS, "beginner", "gnugo"))
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be at least 1")
    # GNU Go captures what it thinks is dead, so it loses nothing by accepting the marks.
    options = "--level", "1", "--capture-all-dead", "--never-resign", "--seed", str(args.seed)
    with gnugo(*options) as engine, gnugo() as referee:
        others = {"gnugo": engine_player(engine), "beginner": beginner(Chance(args.seed))}
        match(args.level, others.get(args.opponent, args.opponent), referee, args.games, args.seed)


if __name__ == "__main__":
    main()
