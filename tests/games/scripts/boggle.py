from games.boggle.board import solve
from games.boggle.rules import Claim

OPTIONS = {"seconds": 20}


def actions(view, seat, chance):
    on_board = list(solve(view.dice))
    return [Claim(chance.choice(on_board)) for _ in range(3)] + [Claim("zzz")]
