"""The Go bots: when to pass, how hard to look for a move, and whether the marks are fair."""

from collections.abc import Iterator

from games.chance import Chance
from games.game import Level, Move, Seat
from games.go.board import BIT, BLACK, BOTH, EVERYWHERE, WHITE, Board, coordinates, grown, set_of
from games.go.instinct import appeal
from games.go.model import Accept, Mark, Pass, Place, Resume, View, points_of
from games.go.playout import Survey, is_playable
from games.go.search import Search

_PLAYOUTS = {"medium": 100, "hard": 1500}
_SURVEY_PLAYOUTS = 24
_REVIEW_PLAYOUTS = 160
_SETTLED = 75  # percent of playouts
_WHIM = 60  # how much appeal the easy bot may imagine in any move
_DAYDREAMS = 70  # percent of its turns on which it plays anywhere that is still undecided
_PATIENCE = 6  # changes to the marks, after which a dispute is better played out


def move(view: View, level: Level, chance: Chance) -> Iterator[Move | None]:
    board = view.as_board()
    pace = chance.between(600, 1200)

    def placing(point: int) -> Move:
        return Move(Place(*coordinates(point)), pace)

    survey = Survey(board)
    for _ in range(_SURVEY_PLAYOUTS):
        survey.add_playout(chance)
        yield None
    moves = _worth_playing(view, board, survey)
    if not moves:
        yield Move(Pass(), pace)
    elif level == "easy":
        whims = [worth + chance.below(_WHIM) for worth in appeal(board, moves)]
        daydreaming = chance.below(100) < _DAYDREAMS
        yield placing(chance.choice(moves) if daydreaming else moves[whims.index(max(whims))])
    else:
        # A lopsided game is searched as if it were closer, so that the moves still differ.
        komi = view.komi_halves / 2
        lead = survey.lead(BLACK) - komi
        search = Search(board, moves, komi + (lead / 2 if abs(lead) > 15 else 0), chance)
        for left in reversed(range(_PLAYOUTS[level])):
            search.add_playout()
            yield placing(search.best())
            if len(moves) == 1 or search.is_decided(left):
                break


def review(view: View, seat: Seat, chance: Chance) -> Iterator[Move | None]:
    """Accept the marks, put right one that wrongs this seat, or resume to settle it on the board."""
    board = view.as_board()
    survey = Survey(board)
    for count in range(1, _REVIEW_PLAYOUTS + 1):
        survey.add_playout(chance)
        yield _verdict(view, seat, board, survey) if count >= _SURVEY_PLAYOUTS else None


def _verdict(view: View, seat: Seat, board: Board, survey: Survey) -> Move:
    colour, dead = BLACK if view.players["B"] == seat else WHITE, points_of(view.dead)

    def is_unfair(chain: tuple[int, ...]) -> bool:
        marked = bool(BIT[chain[0]] & dead)
        if board.colours[chain[0]] == colour:
            return marked and survey.peril(chain) < 50
        return not marked and survey.peril(chain) > 70

    wrong = max(filter(is_unfair, board.all_chains()), key=len, default=None)
    if wrong and view.edits < _PATIENCE:
        return Move(Mark(*coordinates(wrong[0]), dead=not BIT[wrong[0]] & dead), 1500)
    if wrong and view.lead_halves(*board.areas(dead), colour) <= 0:
        return Move(Resume(), 1500)
    return Move(Accept(view.edits), 1000)


def _worth_playing(view: View, board: Board, survey: Survey) -> list[int]:
    """The moves to choose from. With none, it is time to pass."""
    mover, dead = board.turn, survey.dead()
    black, white = board.areas(dead)
    playable = sorted(point for point in board.empty if is_playable(board, point))
    neutral = EVERYWHERE ^ black ^ white
    doubtful = black & ~survey.held_by(BLACK, _SETTLED) | white & ~survey.held_by(WHITE, _SETTLED)
    if view.passes and view.lead_halves(black, white, mover) > 0 and len(board.empty) < 50:
        doubtful = 0
    wanted = neutral | grown(doubtful)
    if view.resumes:
        # Dead stones may be disputed again, but captured ones cannot be.
        wanted |= grown(dead & board.stones()[BOTH - mover - BLACK])
    if board.last and wanted & set_of(playable):
        wanted |= grown(grown(BIT[board.last]))
    return [point for point in playable if BIT[point] & wanted]
