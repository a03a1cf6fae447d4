"""How good a position looks, in hundredths of a pawn.

The worth of a piece on a square is worked out once a move, for the stage that the game has reached, so the
search can keep a running total. Only what depends on several pieces is looked at in each position.
"""

import chess
from chess import BB_FILES, BISHOP, BLACK, KING, KNIGHT, PAWN, QUEEN, ROOK, WHITE, Board, Color, Square

VALUES = (0, 100, 320, 330, 500, 950, 0)  # by piece type

_NEIGHBOURS = [chess.shift_left(file) | chess.shift_right(file) for file in BB_FILES]
_PASSED = (0, 5, 10, 20, 35, 60, 100)  # by rank
_KING_AT_HOME = (20, 35, 25, -10, 0, -10, 40, 20)  # by file


def _centrality(square: Square) -> int:
    """0 in a corner, up to 6 in the middle."""
    rank, file = divmod(square, 8)
    return min(file, 7 - file) + min(rank, 7 - rank)


def _placement(piece: chess.PieceType, square: Square, early: float) -> float:
    """What a white piece gains by standing on `square`. `early` falls from 1 to 0 as pieces come off."""
    rank, file = divmod(square, 8)
    centre, at_home = _centrality(square), rank == 0
    if piece == PAWN:
        thrust = (-3, -4, 3, 14, 14, -3, -6, -3)[file] * min(rank - 1, 2)
        return early * thrust + (1 - early) * 6 * rank + 30 * (rank == 6)
    if piece == KNIGHT:
        return 10 * centre - 35 - 10 * early * at_home
    if piece == BISHOP:
        return 4 * centre - 10 - 18 * early * at_home
    if piece == ROOK:
        return 20 * (rank == 6) + 8 * early * (file in (3, 4))
    if piece == QUEEN:
        return (4 - 3 * early) * centre - 12 * (early > 0.9 and rank > 1)
    return early * (_KING_AT_HOME[file] - 30 * min(rank, 3)) + (1 - early) * (10 * centre - 30)


class Evaluation:
    def __init__(self, board: Board) -> None:
        minors, rooks = (board.knights | board.bishops).bit_count(), board.rooks.bit_count()
        self._early = early = min(1, max(0, minors + 2 * rooks + 4 * board.queens.bit_count() - 6) / 18)
        white = [[0] * 64] + [
            [VALUES[piece] + round(_placement(piece, square, early)) for square in chess.SQUARES]
            for piece in chess.PIECE_TYPES
        ]
        self._worth = ([[table[square ^ 56] for square in chess.SQUARES] for table in white], white)
        self._structures: dict[tuple[int, int], int] = {}

    def total(self, board: Board) -> int:
        """The worth of the pieces of the side to move, less that of the others."""
        return sum(
            self._worth[piece.color][piece.piece_type][square] * (1 if piece.color == board.turn else -1)
            for square, piece in board.piece_map().items()
        )

    def gain(self, board: Board, move: chess.Move) -> int:
        """What `move` adds to the total."""
        start, end = move.from_square, move.to_square
        piece, ours = board.piece_type_at(start) or 0, self._worth[board.turn]
        gain = ours[move.promotion or piece][end] - ours[piece][start]
        if victim := board.piece_type_at(end):
            return gain + self._worth[not board.turn][victim][end]
        if piece == PAWN and end == board.ep_square:
            return gain + self._worth[not board.turn][PAWN][end ^ 8]
        if piece == KING and abs(end - start) == 2:
            return gain + ours[ROOK][(start + end) // 2] - ours[ROOK][end + 1 if end > start else end - 2]
        return gain

    def judge(self, board: Board, total: int) -> int:
        """The whole score for the side to move, given its running total."""
        black, white = board.occupied_co
        pawns = (board.pawns & white, board.pawns & black)
        if (score := self._structures.get(pawns)) is None:
            score = self._structure(*pawns, WHITE) - self._structure(*pawns[::-1], BLACK)
            self._structures[pawns] = score
        score += self._teamwork(board, white) - self._teamwork(board, black)
        if not self._early:
            if not pawns[0] and not pawns[1] and board.is_insufficient_material():
                return 0
            if abs(total) > 350:
                total += _mating_net(board, board.turn) if total > 0 else -_mating_net(board, not board.turn)
        return total + (score if board.turn else -score)

    def _structure(self, ours: int, theirs: int, color: Color) -> int:
        score = 0.0
        for square in chess.scan_forward(ours):
            rank, file = divmod(square, 8)
            ahead = chess.BB_ALL << 8 * (rank + 1) if color else (1 << 8 * rank) - 1
            if ours & BB_FILES[file] & ahead:
                score -= 14
            elif not theirs & (BB_FILES[file] | _NEIGHBOURS[file]) & ahead:
                score += _PASSED[rank if color else 7 - rank] * (1.5 - self._early)
            if not ours & _NEIGHBOURS[file]:
                score -= 10
        return round(score)

    def _teamwork(self, board: Board, ours: int) -> int:
        """The pair of bishops, rooks that their own pawns do not block, and pawns around the king."""
        pawns = board.pawns & ours
        score = 30 if (board.bishops & ours).bit_count() > 1 else 0
        for rook in chess.scan_reversed(board.rooks & ours):
            if not pawns & BB_FILES[rook & 7]:
                score += 15
        if board.queens & ~ours:
            score += 10 * (chess.BB_KING_ATTACKS[chess.msb(board.kings & ours)] & pawns).bit_count()
        return score


def _mating_net(board: Board, leader: Color) -> int:
    """A won ending is finished by walking up to the other king and driving it to the edge."""
    hunter = chess.msb(board.kings & board.occupied_co[leader])
    hunted = chess.msb(board.kings & board.occupied_co[not leader])
    return 12 * (14 - chess.square_manhattan_distance(hunter, hunted)) + 10 * (6 - _centrality(hunted))
