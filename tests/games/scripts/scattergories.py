from functools import cache

from games import words
from games.scattergories import bank
from games.scattergories.model import Done, Erase, Next, Submit, Vote

OPTIONS = {"seconds": 20}
CATEGORIES = {"mode": "categories", "seconds": 20, "count": 3}


@cache
def common_words(letter):
    found = words.starting_with(letter.lower())
    return [word for word in found if 3 <= len(word) <= 7 and words.commonness(word) <= 20][:80]


def actions(view, seat, chance):
    word = chance.choice(common_words(view.letter))
    if view.mode == "words":
        return [Submit(word)]
    if view.phase == "write":
        index = chance.below(len(view.categories))
        answer = chance.choice(bank.starting_with(view.categories[index], view.letter) or [word])
        return [Submit(answer, index), Submit(word, index), Done() if all(view.answers) else Erase(index)]
    index = len(view.revealed) - 1
    return [Next(index), *(Vote(index, a.seat, chance.below(4) > 0) for a in view.revealed[index][:2])]
