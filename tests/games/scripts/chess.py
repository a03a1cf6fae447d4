from games.chess.model import Answer, Play, Propose, Resign, play_of

OPTIONS = {"seconds": 60}


def actions(view, seat, chance):
    if view.offer and view.offer.by != seat:
        return [Answer(view.offer.kind == "takeback" or chance.below(4) == 0)]
    if view.turn != seat:
        return [Play("e2", "e4")] if chance.below(10) == 0 else []
    if len(view.moves) >= 80:
        return [Resign()]
    moves = [play_of(chance.choice(view.legal)) for _ in range(3)]
    if chance.below(10) == 0:
        moves.append(chance.choice([Propose("draw"), Propose("takeback"), Play("a1", "h7")]))
    return moves
