"""A move in each game, by touch. Each returns a test of whether a view shows it, or None if none is due."""

from games.bluff.model import card_name, claims_over
from games.boggle.board import solve
from games.go.board import SIZE
from games.go.model import name_of
from games.tiles.moves import plays
from huddle.screens.tiles.board import name
from tests.games.scripts.scattergories import common_words

SKETCHES = ["owl", "kite", "snail", "rocket", "dolphin", "elephant"]  # each is known by its length


def boggle(phone, view, seat):
    words = {word: path for word, path in solve(view.dice).items() if word not in view.found}
    word = min(words, key=len)
    faces = sorted(face.upper() for face in view.dice)
    phone.until(lambda: sorted(label for label in phone.labels() if label in faces) == faces)
    phone.pause(0.7)  # for the dice to land
    dice = [at for label, *at in phone.controls() if label in faces]
    dice.sort(key=lambda at: (round(at[1] / 40), at[0]))
    phone.swipe(*(dice[die] for die in words[word]))
    return lambda view: view.found.get(word) == seat


def scattergories(phone, view, seat):
    stems = tuple(answer[:3].lower() for answer in view.answers)
    word = next(word for word in common_words(view.letter) if not word.startswith(stems))
    phone.type(f"{view.letter}…", word)
    return lambda after: word in [answer.lower() for answer in after.answers]


def sketchit(phone, view, seat):
    if view.phase == "picking" and view.drawer == seat:
        phone.tap(view.choices[0].upper())
        return lambda after: after.word == view.choices[0]
    if view.phase != "drawing":
        return None
    if view.drawer == seat:
        x, y = phone.find("Canvas")
        phone.swipe(
            *((x - 90 + 12 * step, y + step * step / 3 - 20 * len(view.strokes)) for step in range(15))
        )
        return lambda after: len(after.strokes) > len(view.strokes)
    if view.word or not view.strokes:
        return None
    phone.type("Your guess", next(word for word in SKETCHES if len(word) == len(view.hint)))
    return lambda after: after.points[seat] > 0 or seat in after.gains


def chess(phone, view, seat):
    if view.turn != seat:
        return None
    move = view.legal[0]
    phone.tap(move[:2])
    phone.tap(move[2:4])
    return lambda after: move in after.uci[len(view.uci) :]


def go(phone, view, seat):
    if view.turn != seat:
        return None
    x, y = next((x, y) for y in range(2, SIZE) for x in range(2, SIZE) if view.board[y][x] == ".")
    phone.tap(f"{name_of((x, y))},")
    phone.tap("Place")
    return lambda after: after.board[y][x] != "."


def tiles(phone, view, seat):
    if view.turn != seat:
        return None
    found = [play for batch in plays(view.position, "".join(view.rack).replace("?", "")) for play in batch]
    if not found:
        phone.tap("Pass")
        return lambda after: after.turns > view.turns
    laid = min(found, key=lambda play: len(play.tiles)).tiles
    for x, y, letter in laid:
        phone.pause(0.3)
        free = [
            at for label, *at in phone.controls() if label.startswith(f"{letter},") and "board" not in label
        ]
        phone.swipe(free[0], (free[0][0], free[0][1] - 30), *[phone.find(f"{name((x, y))}:")] * 2)
        phone.find(f"{name((x, y))}: your")
    phone.tap("Play")
    return lambda after: all(after.board[y][x].upper() == letter for x, y, letter in laid)


def bluff(phone, view, seat):
    if view.turn != seat:
        return None
    if view.phase == "respond":
        phone.tap("Challenge!")
    else:
        phone.tap(card_name(view.hand[0]))
        phone.tap(f"Claim {card_name(claims_over(view.claim)[0])}")
    return lambda after: after.claims != view.claims or after.battles != view.battles
