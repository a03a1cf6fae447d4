"""Comparing what players type, however they spell its case, accents, spaces and punctuation.

Only the frozen tables of Unicode 3.2 are consulted, so every Python agrees. Later characters stand as typed.
"""

import re
from functools import lru_cache
from unicodedata import ucd_3_2_0 as unicode

# Marks that writers leave out at will: Latin, Greek and Cyrillic accents, Hebrew and Arabic vowel points,
# and emoji selectors. Others, such as Indic vowels and kana voicing, make a different word.
_OPTIONAL = re.compile("[\u02bc\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u0652\u2212\ufe00-\ufe0f]")
# Letters that Unicode does not take apart.
_PLAIN = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "ł": "l", "þ": "th", "ẞ": "ss"}
)


def _counts(character: str) -> bool:
    category = unicode.category(character)
    return category[0] not in "PZ" and category not in ("Cc", "Cf", "Sk")


@lru_cache(maxsize=1024)
def _fold(character: str) -> str:
    if unicode.category(character) == "Cn":
        return character
    parts = unicode.normalize("NFKD", unicode.normalize("NFKD", character).casefold())
    return "".join(filter(_counts, parts))


def folded(text: str) -> str:
    """`text` in lower case with no accents, spaces or punctuation: " Crème-Brûlée!" is "cremebrulee"."""
    return _OPTIONAL.sub("", "".join(map(_fold, text))).translate(_PLAIN)
