"""Generates games/words/words.txt and its licences: `python -m tools.wordlist`.

Needs npm, and Debian's `scowl` 2020.12.07. The same sources always give the same bytes.
"""

import codecs
import re
import shutil
import subprocess
import tarfile
import tempfile
import unicodedata
from os.path import commonprefix
from pathlib import Path
from string import ascii_uppercase

from games import words

NPM_PACKAGE = "word-list@4.1.0"
SCOWL = Path("/usr/share/dict/scowl")
SCOWL_LICENCE = Path("/usr/share/doc/scowl/copyright")
LABELS = Path(__file__).with_name("wordlist_labels")
OUT = Path(words.__file__).parent

LARGEST_SIZE = 80
SPELLINGS = ("english", "american", "british", "british_z")
VARIANTS = ("variant_1", "variant_2", "british_variant_1", "british_variant_2")
VARIANT_SIZE = 50  # SCOWL gives a rare spelling the size of the usual one, which would make it common.
PLAYABLE = re.compile(f"[a-z]{{2,{words.LONGEST}}}")


def labelled(name: str) -> set[str]:
    """The words of a file in wordlist_labels/, which are in ROT13 so that nobody reads them by accident."""
    lines = (LABELS / f"{name}.txt").read_text("ascii").splitlines()
    return {codecs.decode(word, "rot13") for line in lines if line[:1] != "#" for word in line.split()}


def npm_files(*names: str) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            [shutil.which("npm") or "npm", "pack", "--silent", NPM_PACKAGE], cwd=folder, check=True
        )
        (tarball,) = Path(folder).glob("*.tgz")
        with tarfile.open(tarball) as archive:
            archive.extractall(folder, filter="data")
        return [Path(folder, "package", name).read_text("utf-8") for name in names]


def scowl_sizes() -> dict[str, int]:
    sizes: dict[str, int] = {}
    for spelling in SPELLINGS + VARIANTS:
        files = sorted(SCOWL.glob(f"{spelling}-words.*"))
        if not files:
            raise SystemExit(f"{SCOWL} has no {spelling} words: install Debian's scowl")
        for file in files:
            size = max(int(file.suffix[1:]), VARIANT_SIZE if spelling in VARIANTS else 0)
            if size <= LARGEST_SIZE:
                for word in file.read_text("utf-8").split():
                    sizes[word] = min(size, sizes.get(word, size))
    return sizes


def is_symbol(word: str) -> bool:
    """Whether a word that only SCOWL has is a unit or a letter's plural (kb, qs, hhd). `pwn` is neither."""
    return len(word) == 2 or not re.search("[aeiouwy]", word)


def ranked(npm_words: list[str], sizes: dict[str, int]) -> dict[str, int]:
    """Each word of the list and its commonness."""
    union = {*npm_words, *(word for word in sizes if not is_symbol(word))}
    kept = set(filter(PLAYABLE.fullmatch, union)) - labelled("slurs") - labelled("non_words")
    # SCOWL knows cafe only as café.
    plain = {unicodedata.normalize("NFD", w).encode("ascii", "ignore").decode(): n for w, n in sizes.items()}
    ranks = plain | sizes | dict.fromkeys(labelled("crude"), words.CRUDE)
    return {word: ranks.get(word, words.RARE) for word in sorted(kept)}


def front_coded(ranks: dict[str, int]) -> str:
    """The format that games.words reads, with a line for each four-letter prefix to keep diffs small."""
    entries = []
    previous = ""
    for word, rank in ranks.items():
        shared = len(commonprefix([previous, word]))  # noqa: RUF071 (these are words, not paths)
        line_break = "\n" if previous and shared < 4 else ""
        entries.append(f"{line_break}{ascii_uppercase[shared]}{word[shared:]}{rank}")
        previous = word
    return "".join(entries) + "\n"


def main() -> None:
    npm_words, npm_licence = npm_files("words.txt", "license")
    ranks = ranked(npm_words.split(), scowl_sizes())
    files = {
        "words.txt": front_coded(ranks),
        "LICENSE-word-list.txt": npm_licence,
        "LICENSE-scowl.txt": SCOWL_LICENCE.read_text("utf-8"),
    }
    for name, text in files.items():
        (OUT / name).write_text(text, "utf-8", newline="\n")
    print(f"{len(ranks):,} words, {sum(rank <= words.COMMON for rank in ranks.values()):,} of them common")


if __name__ == "__main__":
    main()
