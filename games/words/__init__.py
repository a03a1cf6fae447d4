"""The English word list. Every function but `normalized` takes lower-case letters.

words.txt is sorted and front-coded: an entry is a capital for the number of letters that it shares with the
word before (A for none), its other letters, and its commonness. So `cat10Dch10Ds10` is cat, catch, cats.
That makes the text a trie: splitting what follows a prefix of n letters at the nth capital gives its
branches. Only the branches that a game walks are ever unpacked.
"""

import re
from functools import cache, lru_cache
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase

VERSION = 1  # Devices compare it, because another list would replay a game differently.
LONGEST = 16

COMMON = 35  # Everyone knows the words up to this commonness.
RARE = 99  # Words that SCOWL does not rank.
CRUDE = 100  # Players may use these. Nothing may offer them.

FORKS = ascii_uppercase  # By a prefix's length, the capital that parts its branches.

_SIZE = re.compile("[0-9]+")
_ENTRY = re.compile("([A-Z]?)([a-z]*)[0-9]+")
_LOWER_CASE = str.maketrans(ascii_uppercase, ascii_lowercase)


def normalized(text: str) -> str:
    """Typed text as the list spells it. `str.lower` would turn the Kelvin sign into a k."""
    return text.strip().translate(_LOWER_CASE)


def is_word(word: str) -> bool:
    return following(word)[:1].isdigit()


def commonness(word: str) -> int:
    """The word's SCOWL size, from 10 (`the`) to 80, or else CRUDE or RARE. A non-word is RARE too."""
    size = _SIZE.match(following(word))
    return int(size[0]) if size else RARE


def next_letters(prefix: str) -> str:
    """The letters that follow `prefix` in some word, in alphabetical order."""
    return "".join(branches(prefix))


def starting_with(prefix: str) -> list[str]:
    """The words that start with `prefix`, itself included, in alphabetical order."""
    found = []
    word = prefix
    for shared, letters in _ENTRY.findall(following(prefix)):
        word = (word[: ascii_uppercase.index(shared)] if shared else word) + letters
        found.append(word)
    return found


def following(prefix: str) -> str:
    """The stretch of the file that continues `prefix`."""
    if not prefix:
        return _text()
    return branches(prefix[:-1]).get(prefix[-1], "") if len(prefix) <= LONGEST else ""


@lru_cache(maxsize=1 << 11)
def branches(prefix: str) -> dict[str, str]:
    """The stretch of the file after each next letter. It starts with a digit where a word ends."""
    stretch = following(prefix).lstrip("0123456789\n")
    if not stretch:
        return {}
    return {part[0]: part[1:] for part in stretch.split(FORKS[len(prefix)]) if part}


@cache
def _text() -> str:
    return Path(__file__).with_name("words.txt").read_text("ascii").removeprefix(FORKS[0])
