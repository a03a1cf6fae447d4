"""Alpha-beta search over the library's moves, written as generators so that it can pause anywhere."""

from collections.abc import Generator, Iterable
from typing import TypeAlias

import chess
from chess import Board, Move

from games.chess.evaluation import VALUES, Evaluation

MATE = 100_000
_MATING = MATE - 1000  # scores beyond this count the moves to a mate
_SLICE = 16  # positions between pauses: under a millisecond on a desktop

Scoring: TypeAlias = Generator[None, None, int]
_Key: TypeAlias = tuple[int | None, ...]


def _key(board: Board) -> _Key:
    return (
        board.pawns,
        board.knights,
        board.bishops,
        board.rooks,
        board.queens,
        board.kings,
        board.occupied_co[chess.WHITE],
        board.turn,
        board.castling_rights,
        board.ep_square,
    )


class Search:
    """Scores are for the side to move. `total` is always the evaluation's running total."""

    def __init__(self, board: Board, *, sees_exchanges: bool = True) -> None:
        self.board = board
        self.nodes = 0
        self._sees_exchanges = sees_exchanges
        self._evaluation = Evaluation(board)
        self._total = self._evaluation.total(board)
        self._visited: set[_Key] = set()
        self._known: dict[_Key, tuple[int, int, int, Move | None]] = {}  # depth, at least, at most, best
        self._cutoffs = [0] * 4096  # by squares: how often a quiet move was too good to allow

    def avoid(self, position: Board) -> None:
        """Count a return to `position` as a draw."""
        self._visited.add(_key(position))

    def ordered(self, moves: Iterable[Move]) -> list[Move]:
        return [move for _, move in self._ranked(moves)]

    def score(self, move: Move, depth: int, floor: int) -> Scoring:
        """How good `move` is, looking `depth` plies ahead. Exact only if that is above `floor`."""
        total = -self._total - self._evaluation.gain(self.board, move)
        self.board.push(move)
        score = floor + 1
        if floor > -_MATING:
            score = -(yield from self._explore(total, depth - 1, -floor - 1, -floor, 1))
        if score > floor:
            score = -(yield from self._explore(total, depth - 1, -MATE, -floor, 1))
        self.board.pop()
        return score

    def _ranked(self, moves: Iterable[Move]) -> list[tuple[int, Move]]:
        """Moves with their gains, the likeliest first: big captures by small pieces, then past cutoffs."""
        board, gain_of, cutoffs = self.board, self._evaluation.gain, self._cutoffs

        def promise(option: tuple[int, Move]) -> int:
            gain, move = option
            if board.occupied >> move.to_square & 1 or move.promotion:
                return MATE + gain - VALUES[board.piece_type_at(move.from_square) or 0] // 8
            return gain + cutoffs[move.from_square << 6 | move.to_square]

        return sorted([(gain_of(board, move), move) for move in moves], key=promise, reverse=True)

    def _candidates(self, first: Move | None) -> Generator[tuple[int, Move], None, None]:
        """Every legal move, in stages, because a cutoff usually comes before the quiet ones are needed."""
        board = self.board
        if first:
            yield self._evaluation.gain(board, first), first
        theirs = board.occupied_co[not board.turn]
        for targets in (theirs, chess.BB_ALL ^ theirs):
            for option in self._ranked(board.generate_legal_moves(to_mask=targets)):
                if not first or option[1] != first:
                    yield option

    def _explore(self, total: int, depth: int, alpha: int, beta: int, ply: int) -> Scoring:
        board = self.board
        key = _key(board)
        if key in self._visited or (board.halfmove_clock >= 100 and board.is_fifty_moves()):
            return 0
        checked = board.is_check()
        if depth <= 0 and not checked:
            return (yield from self._settle(total, alpha, beta))
        self.nodes += 1
        yield from self._pause()
        known_depth, at_least, at_most, first = self._known.get(key, (-1, 0, 0, None))
        if known_depth >= depth and (at_least >= beta or at_most <= alpha):
            return at_least if at_least >= beta else at_most

        static = self._evaluation.judge(board, total)
        prunable = beta - alpha == 1 and not checked and abs(beta) < _MATING and self._has_pieces()
        if prunable and static >= beta and (yield from self._is_crushing(total, static, depth, beta, ply)):
            return beta

        self._visited.add(key)
        best, best_move, tried = -MATE + ply, None, 0
        # A check costs no depth, so that forcing lines are followed to their end.
        deeper = max(0, depth - 1 + (checked and ply < 8))
        for tried, (gain, move) in enumerate(self._candidates(first), 1):
            quiet = not (board.occupied >> move.to_square & 1 or move.promotion)
            floor = max(alpha, best)
            futile = prunable and quiet and depth <= 2 and static + gain + 90 * depth <= floor
            if futile and tried > 4 * depth and best > -_MATING:
                continue
            board.push(move)
            after, in_full = -total - gain, tried == 1
            if not in_full:
                # Later moves are seldom better, and a narrow, shallower look is enough to show it.
                late = quiet and tried > 4 and depth > 2 and not checked
                score = -(yield from self._explore(after, deeper - late, -floor - 1, -floor, ply + 1))
                in_full = score > floor and (late or score < beta)
            if in_full:
                score = -(yield from self._explore(after, deeper, -beta, -floor, ply + 1))
            board.pop()
            if score > best:
                best, best_move = score, move
                if score >= beta:
                    if quiet:
                        self._cutoffs[move.from_square << 6 | move.to_square] += 20 * depth * depth
                    break
        self._visited.remove(key)
        if not tried and not checked:
            return 0
        # A mate's score depends on the path to it, so only its move is worth keeping.
        self._known[key] = (
            depth if abs(best) < _MATING else -1,
            best if best > alpha else -MATE,
            best if best < beta else MATE,
            best_move if best > alpha else first,
        )
        return best

    def _pause(self) -> tuple[None, ...]:
        return () if self.nodes % _SLICE else (None,)

    def _has_pieces(self) -> bool:
        """With only pawns, having to move can be a burden, and the shortcuts below would mislead."""
        board = self.board
        return bool(board.occupied_co[board.turn] & ~board.pawns & ~board.kings)

    def _is_crushing(
        self, total: int, static: int, depth: int, beta: int, ply: int
    ) -> Generator[None, None, bool]:
        """Whether the side to move would reach `beta` even if it passed."""
        if depth <= 2 and static - 130 * depth >= beta:
            return True
        if depth < 2 or not self.board.peek():
            return False
        self.board.push(Move.null())
        score = -(yield from self._explore(-total, max(0, depth - 3), -beta, 1 - beta, ply + 1))
        self.board.pop()
        return score >= beta

    def _settle(self, total: int, alpha: int, beta: int) -> Scoring:
        """The score once the captures and promotions that pay have been played out."""
        board = self.board
        self.nodes += 1
        yield from self._pause()
        if not self._has_pieces() and board.is_stalemate():
            return 0
        best = static = self._evaluation.judge(board, total)
        if best >= beta or not self._sees_exchanges:
            return best
        theirs = board.occupied_co[not board.turn]
        moves = list(board.generate_legal_moves(to_mask=theirs))
        if runners := board.pawns & ~theirs & (chess.BB_RANK_7 if board.turn else chess.BB_RANK_2):
            moves += board.generate_legal_moves(runners, chess.BB_ALL ^ theirs)
        for gain, move in self._ranked(moves):
            floor = max(alpha, best)
            if static + gain + 80 <= floor:
                best = max(best, static + gain + 80)
                continue
            risked = VALUES[board.piece_type_at(move.from_square) or 0]
            if risked > gain + 80 and board.attackers_mask(not board.turn, move.to_square):
                continue
            board.push(move)
            best = max(best, -(yield from self._settle(-total - gain, -beta, -floor)))
            board.pop()
            if best >= beta:
                break
        return best
