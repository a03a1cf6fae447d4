"""What the `chess` library says about a record: which moves are legal, and whether the game is over."""

import chess

from games.chess.model import OTHER, Ending, Play, Record, Side
from games.game import Refusal


def opening() -> Record:
    return Record((chess.STARTING_FEN,), (), (), "", _legal(chess.Board()))


def advance(record: Record, play: Play) -> tuple[Record, Ending | None]:
    """The record with one more move, and how that ends the game if it does."""
    board = chess.Board(record.fens[-1])
    move = _checked(board, play)
    victim = (
        chess.Piece(chess.PAWN, not board.turn)
        if board.is_en_passant(move)
        else board.piece_at(move.to_square)
    )
    san = board.san_and_push(move)
    after = Record(
        (*record.fens, board.fen()),
        (*record.uci, move.uci()),
        (*record.san, san),
        record.taken + (victim.symbol() if victim else " "),
        _legal(board),
    )
    return after, _ending(board, after)


def rewind(record: Record, plies: int) -> Record:
    fens = record.fens[:-plies]
    legal = _legal(chess.Board(fens[-1]))
    return Record(fens, record.uci[:-plies], record.san[:-plies], record.taken[:-plies], legal)


def can_mate(record: Record, side: Side) -> bool:
    return not chess.Board(record.fens[-1]).has_insufficient_material(side == "white")


def repeatable(fens: tuple[str, ...], board: chess.Board) -> tuple[str, ...]:
    """The positions since the last capture or pawn move, up to `board`. No earlier one can come again."""
    return fens[-1 - board.halfmove_clock :]


def _legal(board: chess.Board) -> tuple[str, ...]:
    # Sorted, so that devices agree whatever order their version of the library finds them in.
    return tuple(sorted(move.uci() for move in board.generate_legal_moves()))


def _checked(board: chess.Board, play: Play) -> chess.Move:
    start, end = chess.parse_square(play.from_), chess.parse_square(play.to)
    promotion = chess.PIECE_SYMBOLS.index(play.promotion) if play.promotion else None
    try:
        return board.find_move(start, end, promotion)
    except chess.IllegalMoveError:
        raise Refusal("invalid", _why_not(board, chess.Move(start, end, promotion))) from None


def _why_not(board: chess.Board, move: chess.Move) -> str:
    piece, start = board.piece_at(move.from_square), chess.square_name(move.from_square)
    if piece is None:
        return f"There is no piece on {start}"
    name = chess.piece_name(piece.piece_type)
    if piece.color != board.turn:
        return f"It is {chess.COLOR_NAMES[board.turn].title()}'s move, and that is the other side's {name}"
    reach = chess.BB_SQUARES[move.from_square], chess.BB_SQUARES[move.to_square]
    if any(board.generate_legal_moves(*reach)):
        return "Only a pawn that reaches the last rank is promoted"
    if any(board.generate_pseudo_legal_moves(*reach)):
        return "Your king is in check" if board.is_check() else "That would put your king in check"
    if piece.piece_type == chess.KING and move.uci() in ("e1g1", "e1c1", "e8g8", "e8c8"):
        return "You cannot castle on that side now"
    return f"The {name} on {start} cannot move to {chess.square_name(move.to_square)}"


def _ending(board: chess.Board, record: Record) -> Ending | None:
    if not record.legal:
        return Ending("checkmate", OTHER[record.side]) if board.is_check() else Ending("stalemate")
    if board.is_insufficient_material():
        return Ending("insufficient material")
    # Without its counters a FEN is just what the repetition rule compares: the library writes an
    # en passant square only when the capture is legal.
    position = record.fens[-1].rsplit(" ", 2)[0] + " "
    if sum(fen.startswith(position) for fen in repeatable(record.fens, board)) >= 3:
        return Ending("threefold repetition")
    return Ending("fifty moves") if board.is_fifty_moves() else None
