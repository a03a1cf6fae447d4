"""Games of chess and Go at telling moments, for their screens' tests and for the list of scenes."""

from games.chess import model as chess
from games.go import model as go
from tests.party import Party
from tests.stand import Stand
from tools.gnugo import spot_at

SIZE = (1120, 630)
PAIR = ("Ann", "Bo")
FOOLS_MATE = "f2f3 e7e5 g2g4 d8h4"
# Morphy at the opera, 1858, as far as a check and then to the mate.
OPERA = (
    "e2e4 e7e5 g1f3 d7d6 d2d4 c8g4 d4e5 g4f3 d1f3 d6e5 f1c4 g8f6 f3b3 d8e7 b1c3 c7c6 c1g5 b7b5 c3b5 c6b5 "
    "c4b5 b8d7 e1c1 a8d8 d1d7 d8d7 h1d1 e7e6 b5d7"
)
OPERA_MATE = f"{OPERA} f6d7 b3b8 d7b8 d1d8"
PROMOTING = "a2a4 b7b5 a4b5 a7a6 b5a6 c8b7 a6b7 b8c6"  # b7 can take on a8
# Two walls and a capture at B8. H7 and B3 are dead, and White is 4.5 ahead.
WALLS = "E9 F9 E8 F8 E7 F7 D6 E6 D5 E5 D4 E4 E3 F3 E2 F2 E1 F1 H7 B8 C8 G6 B9 F4 B7 G3 A8 B3"
COUNTING = f"{WALLS} pass pass"
KO = "B9 C9 A8 D8 B7 C7 C8 B8"  # Black may not take back at C8


def point(name):
    return "point", spot_at(name)


def square(name):
    return "square", name


def advance(party, moves):
    for move in moves.split():
        if party.room.round.game == "chess":
            action = chess.play_of(move)
        else:
            action = go.Pass() if move == "pass" else go.Place(*spot_at(move))
        party.do(party.view().game.turn, action)


def seated(key, moves="", index=0, names=PAIR, size=SIZE, tv=False, **options):
    """The game after `moves`, on the device of the first to move (0), the second (1) or a spectator."""
    party = Party(*names)
    party.start(key, options)
    advance(party, moves)
    return Stand(party, min(index, len(names) - 1), size, tv)


def game(stand):
    """As the room has it, once what the stand did has arrived."""
    stand.tick()
    return stand.party.view().game


def chess_check(names):
    stand = seated("chess", OPERA, 1, names, seconds=600)
    stand.click(square("f6"))
    return stand


def chess_promotion(names):
    stand = seated("chess", PROMOTING, 0, names)
    stand.drag(square("b7"), square("a8"))
    return stand


def chess_takeback(names):
    stand = seated("chess", OPERA, 1, names, seconds=3600)
    stand.party.do(stand.party.seats[0], chess.Propose("takeback"))
    return stand


def go_aiming(names):
    stand = seated("go", KO, 0, names)
    stand.tap(point("F4"))
    return stand


def go_marking(names):
    stand = seated("go", COUNTING, 0, names)
    if len(names) > 1:
        stand.party.do(stand.party.seats[1], go.Accept())
    return stand


def go_last_chance(names):
    stand = seated("go", WALLS, 1, names)
    for _ in range(go.MAX_RESUMES):
        advance(stand.party, "pass pass")
        stand.party.do(stand.seat, go.Resume())
    advance(stand.party, "pass")
    return stand


def go_resigning(names):
    stand = seated("go", WALLS, 0, names)
    stand.click("Resign")
    return stand


MOMENTS = {
    moment.__name__.replace("_", "-"): moment
    for moment in (
        chess_check,
        chess_promotion,
        chess_takeback,
        go_aiming,
        go_marking,
        go_last_chance,
        go_resigning,
    )
}
