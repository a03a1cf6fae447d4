from games.bluff.model import Believe, Challenge, PlayCard, claims_over

OPTIONS = {"hp": 3, "seconds": 10}


def actions(view, seat, chance):
    if view.turn != seat:
        return []
    if view.phase == "respond":
        return [Believe(), Believe(), Challenge()]
    card = chance.choice(view.hand)
    return [PlayCard(card, card), PlayCard(card, chance.choice(claims_over(view.claim)[:3]))]
