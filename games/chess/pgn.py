"""A game as Portable Game Notation."""

from collections.abc import Mapping

import chess
import chess.pgn

from games.chess.model import STOPPED, View
from games.game import Seat


def pgn(view: View, names: Mapping[Seat, str], date: str = "????.??.??") -> str:
    """The game so far. `date` is written as in 2027.01.31."""
    board = chess.Board()
    for uci in view.uci:
        board.push(chess.Move.from_uci(uci))
    game = chess.pgn.Game.from_board(board)
    game.headers.update(
        Event="Huddle", Date=date, Round="-", White=names[view.white], Black=names[view.black]
    )
    game.headers["Result"] = _score(view)
    if view.clock:
        game.headers["TimeControl"] = f"{view.options.seconds}+{view.options.increment}"
    if view.result:
        game.end().comments = [view.result.reason.capitalize()]
    return game.accept(chess.pgn.StringExporter()) + "\n"


def _score(view: View) -> str:
    if view.result is None or view.result.reason == STOPPED:
        return "*"
    return {"white": "1-0", "black": "0-1", None: "1/2-1/2"}[view.winner]
