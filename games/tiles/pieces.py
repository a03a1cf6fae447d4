"""What comes in the box: the letter tiles, their values, and the squares of the board."""

from string import ascii_uppercase

SIZE = 11
CENTRE = (SIZE // 2, SIZE // 2)
RACK = 7
FULL_RACK_BONUS = 50
EMPTY = "."
BLANK = "?"

_COUNTS = (9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2, 6, 8, 2, 1, 6, 4, 6, 4, 2, 2, 1, 2, 1)
LETTER_TILES = "".join(letter * count for letter, count in zip(ascii_uppercase, _COUNTS, strict=True))
BLANK_TILES = BLANK * 2

_WORTH = {0: BLANK, 1: "AEILNORSTU", 2: "DG", 3: "BCMP", 4: "FHVWY", 5: "K", 8: "JX", 10: "QZ"}
VALUES = {letter: value for value, letters in _WORTH.items() for letter in letters}

STAR = "*"
# A square's mark, and what it multiplies a new tile and its words by.
MULTIPLIERS = {EMPTY: (1, 1), "2": (2, 1), "3": (3, 1), "D": (1, 2), "T": (1, 3), STAR: (1, 2)}
BONUS_SQUARES = (
    "T..2...2..T",
    ".D...3...D.",
    "..D.2.2.D..",
    "2..3...3..2",
    "..2.....2..",
    ".3...*...3.",
    "..2.....2..",
    "2..3...3..2",
    "..D.2.2.D..",
    ".D...3...D.",
    "T..2...2..T",
)
PLAIN_SQUARES = tuple("".join(mark if mark == STAR else EMPTY for mark in row) for row in BONUS_SQUARES)
