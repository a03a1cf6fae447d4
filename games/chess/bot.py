"""The bots: one search, and three degrees of foresight and care."""

from collections.abc import Iterator
from dataclasses import dataclass

import chess

from games.chance import Chance
from games.chess.model import Answer, View, play_of
from games.chess.referee import repeatable
from games.chess.search import MATE, Search
from games.game import Level, Move, Seat


@dataclass(frozen=True)
class Style:
    depth: int  # plies
    nodes: int  # positions to look at for one move
    whim: int  # each move is liked up to this much more than it deserves, in hundredths of a pawn
    overlooks: int = 0  # percent of the moves it could make
    sees_exchanges: bool = True


STYLES: dict[Level, Style] = {
    # Grabs what it notices and never asks what comes back, like someone who has just learnt the moves.
    "easy": Style(depth=1, nodes=500, whim=70, overlooks=40, sees_exchanges=False),
    "medium": Style(depth=2, nodes=2500, whim=60, overlooks=5),
    "hard": Style(depth=20, nodes=15_000, whim=6),
}
_OPENING_PLIES, _OPENING_WHIM = 6, 30  # so that no two games start alike


def think(view: View, seat: Seat, level: Level, chance: Chance) -> Iterator[Move | None]:
    pace = _pace(view, chance)
    if view.offer is None or view.offer.by == seat:
        for found in _improving(view, STYLES[level], chance):
            yield Move(play_of(found[0].uci()), pace) if found else None
    elif view.offer.kind == "takeback":
        yield Move(Answer(accept=True), pace)
    else:
        # A draw suits a bot that is behind, or level in a game that has gone on a while.
        enough = 20 if len(view.moves) >= 60 else -150
        for found in _improving(view, Style(depth=2, nodes=2500, whim=0), chance):
            yield found and Move(Answer(found[1] * (1 if view.turn == seat else -1) <= enough), pace)


def _pace(view: View, chance: Chance) -> int:
    pace = chance.between(600, 1400)
    return min(pace, view.clock.left(view.side) // 40) if view.clock else pace


def _improving(view: View, style: Style, chance: Chance) -> Iterator[tuple[chess.Move, int] | None]:
    """Ever better moves, each with its score, and None at every pause between them."""
    board = chess.Board(view.fen)
    search = Search(board, sees_exchanges=style.sees_exchanges)
    legal = search.ordered(board.legal_moves)
    moves = [move for move in legal if chance.below(100) >= style.overlooks] or legal
    yield moves[0], 0
    for fen in repeatable(view.fens, board):
        search.avoid(chess.Board(fen))
        yield None

    whim = max(style.whim, _OPENING_WHIM) if len(view.moves) < _OPENING_PLIES else style.whim
    liking = {move: chance.below(whim + 1) for move in moves}
    # Short of time it looks at less: a fortieth of its clock, at roughly ten positions a millisecond.
    budget = min(style.nodes, view.clock.left(view.side) // 4) if view.clock else style.nodes
    for depth in range(1, style.depth + 1):
        best = -MATE
        for move in tuple(moves):
            scoring = search.score(move, depth, best - liking[move])
            try:
                while search.nodes <= budget:
                    yield next(scoring)
                return
            except StopIteration as done:
                score = done.value
            # A whim must not put off a mate.
            liked = score + liking[move] if abs(score) < MATE // 2 else score
            if liked > best:
                best = liked
                moves.remove(move)
                moves.insert(0, move)
                yield move, score
        if len(moves) == 1 or best > MATE // 2:
            return
