from games.boggle.board import score, solve
from huddle.input.intents import Button


def words_on(stand):
    return list(solve(stand.room.game.dice).items())


def spell(means, word, path):
    dice = [("die", die) for die in path]
    if means.points:
        means.line(*dice)
    elif means.name == "keys":
        means.type(word)
        means.submit()
    else:
        for die in dice:
            means.press(die)
        means.button(Button.ACTION)


def play(stand, means):
    words = dict(words_on(stand)[:3])
    for word, path in words.items():
        spell(means, word, path)
    assert stand.room.points[means.hand.seat] == sum(map(score, words))
    stand.wait_for(lambda: stand.room.phase == "results", step=10_000)
