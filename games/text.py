"""What players may type. The ranges are spelled out because Unicode's tables differ between Pythons."""

import re

from games.game import Refusal

# Controls, line and direction overrides, and lone surrogates. Joiners stay: emoji and Persian need them.
UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufff9-\ufffb\ufffe\uffff]"
)
_VISIBLE = re.compile(
    "[^\\s\xad\u034f\u115f\u1160\u180e\u200b-\u200f\u2060-\u2064\u2800\u3164\ufe00-\ufe0f\uffa0]"
)


def checked(text: str, what: str, limit: int) -> str:
    """`text` without surrounding space, or Refusal if it is blank, too long or not printable."""
    text = text.strip()
    if len(text) > limit:
        raise Refusal("invalid", f"{what} can be at most {limit} characters")
    if UNPRINTABLE.search(text):
        raise Refusal("invalid", f"{what} can hold only printable characters")
    if not _VISIBLE.search(text):
        raise Refusal("invalid", f"{what} cannot be empty")
    return text
