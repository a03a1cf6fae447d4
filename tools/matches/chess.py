"""Play a chess bot against another, a beginner or Stockfish: `python -m tools.matches.chess hard medium`."""

import argparse
import os
import shutil
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

import chess
import chess.engine

from games.chance import Chance
from games.chess import GAME
from games.chess.evaluation import VALUES
from games.chess.model import Options, Play, View, play_of
from games.chess.search import MATE
from games.game import LEVELS, Level
from tools.matches import Player, play

STOCKFISH_ELO = 1350
STOCKFISH_NODES = 50_000  # not a time, which a busy machine would shorten


@contextmanager
def stockfish() -> Iterator[Player]:
    # Debian installs it in /usr/games, which is not on every PATH.
    path = shutil.which("stockfish", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if path is None:
        raise SystemExit("stockfish is not installed")
    with chess.engine.SimpleEngine.popen_uci(path, timeout=120) as engine:
        engine.configure({"UCI_LimitStrength": True, "UCI_Elo": STOCKFISH_ELO})
        print(f"{engine.id['name']} at UCI_Elo {STOCKFISH_ELO}")

        def reply(view: View) -> Play:
            board = chess.Board()
            for uci in view.uci:
                board.push_uci(uci)
            return play_of(str(engine.play(board, chess.engine.Limit(nodes=STOCKFISH_NODES)).move))

        yield reply


def beginner(chance: Chance) -> Player:
    """Knows the rules and little else: mates in one, takes what is free or bigger, or moves at random."""

    def reply(view: View) -> Play:
        board = chess.Board(view.fen)

        def profit(move: chess.Move) -> int:
            if board.gives_checkmate(move):
                return MATE
            won = VALUES[board.piece_type_at(move.to_square) or 0] + VALUES[move.promotion or 0]
            defended = board.is_attacked_by(not board.turn, move.to_square)
            return max(0, won - defended * VALUES[board.piece_type_at(move.from_square) or 0])

        return play_of(max(chance.shuffled(board.legal_moves), key=profit).uci())

    return reply


def match(level: Level, opponent: Player, games: int, seed: int) -> None:
    """Play with colours alternating, and print each game and the score."""
    tally: Counter[str] = Counter()
    moves, started = 0, time.process_time()
    for number in range(games):
        sides: list[tuple[str, Player]] = [("bot", level), ("opponent", opponent)]
        state = play(GAME, Options(), dict(sides[::-1] if number % 2 else sides), seed + number)
        view, points = GAME.view(state, None), GAME.points(state)
        outcome = "won" if points["bot"] else "lost" if points["opponent"] else "drew"
        tally[outcome] += 1
        length = (len(view.moves) + 1) // 2
        moves += length
        print(f"{number + 1:3}  {outcome:4}  {state.ending.reason} after {length} moves", flush=True)
    score = (tally["won"] + tally["drew"] / 2) / games
    print(f"{level} won {tally['won']}, drew {tally['drew']} and lost {tally['lost']}: {score:.0%}")
    print(
        f"{(time.process_time() - started) / moves:.3f} s of CPU for a move of both sides, less Stockfish's"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", choices=LEVELS)
    parser.add_argument("opponent", choices=(*LEVELS, "beginner", "stockfish"))
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be at least 1")
    if args.opponent == "stockfish":
        with stockfish() as engine:
            match(args.level, engine, args.games, args.seed)
    elif args.opponent == "beginner":
        match(args.level, beginner(Chance(args.seed)), args.games, args.seed)
    else:
        match(args.level, args.opponent, args.games, args.seed)


if __name__ == "__main__":
    main()
