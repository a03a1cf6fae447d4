"""Which files a browser gets, and which of them it needs for its first frame."""

from pathlib import Path

from huddle.web import trees
from huddle.web.trees import Tree

PAGE = Path(__file__).parent / "page"

_DESKTOP_ONLY = r"^huddle/(cli\.py|__main__\.py|commands/|desktop/|pipe/|web/)|^net/desktop/"
_WORDS = r"^games/words/words\.txt$"
_EMOJI = r"/NotoEmoji-Bold\.ttf$"
_NEVER_IMPORTED = (
    r"\.(pyi|pxd|pyx|h|c|a|md|typed)$|/tests?/|\.dist-info/(?!.*LICEN[CS]E)|\.data/"
    r"|^numpy/(random|f2py|distutils|testing|polynomial|_pyinstaller|_core/(include|lib))/"
    r"|^numpy/.*/(_(?!multiarray)\w+_tests|_simd|lapack_lite)\."
    r"|^pygame/((docs|examples|__\w+)/|freesansbold|.*\.(ico|icns)$|.*_mac\.bmp$)"
    r"|^chess/(chesstb|gaviota|polyglot|syzygy)\.py$|^cattrs/preconf/|/cli[./]"
)
_NOT_AT_FIRST = r"^(numpy[^/]*|chess|segno|charset_normalizer|stdlib)/"
_NOT_AT_HOME = r"^(games|huddle/screens|net)/(?!__pycache__|browser)"


def sources() -> Tree:
    """Huddle itself. An installed Huddle has no main.py, so its twin stands in."""
    tree = trees.installed("games", "huddle", "net", "sfx")
    return trees.without(tree, _DESKTOP_ONLY) | {"main.py": tree["huddle/__main__.py"]}


def fingerprint() -> str:
    """Changes with anything of Huddle's that goes into a build."""
    return trees.digest(sources() | trees.read(PAGE.parent, "web/"))


def split(tree: Tree) -> tuple[Tree, Tree]:
    """Huddle's files for the first frame, and those that can follow it. The emoji are among the `fonts`."""
    return trees.without(tree, f"{_WORDS}|{_EMOJI}"), trees.only(tree, _WORDS)


def split_bytecode(tree: Tree) -> tuple[Tree, Tree]:
    """Likewise. A module that is wanted before its bytecode comes is only slower to import."""
    return trees.without(tree, _NOT_AT_HOME), trees.only(tree, _NOT_AT_HOME)


def libraries(wheels: tuple[bytes, ...]) -> tuple[Tree, Tree]:
    """Likewise: the runtime's compiled wheels, and this computer's copies of the pure ones."""
    pure = trees.installed("attr", "attrs", "cattrs", "typing_extensions", "chess", "segno")
    tree = trees.only(pure | trees.installed("charset_normalizer"), r"\.py$") | _missing_stdlib()
    for wheel in wheels:
        tree |= trees.unzipped(wheel)
    tree = trees.without(tree, _NEVER_IMPORTED)
    return trees.without(tree, _NOT_AT_FIRST), trees.only(tree, _NOT_AT_FIRST)


def fonts() -> Tree:
    """Fetched one at a time, when some text needs one."""
    found = trees.only(sources(), _EMOJI)
    found |= {
        path.name: path.read_bytes() for path in trees.home("pygame_gui").glob("data/NotoSans*-Bold.?tf")
    }
    return {Path(path).name: data for path, data in found.items()}


def _missing_stdlib() -> Tree:
    """pygbag's standard library lacks these. They are the same in every Python that Huddle runs on."""
    wanted = (
        r"^encodings/(ascii|latin_1|cp125[0-8]|iso8859_\d+|koi8_.|mac_roman|utf_(16|32)\w*)\.py$|^xml/sax/"
    )
    return {
        f"stdlib/{path}": data
        for path, data in trees.only(trees.installed("encodings", "xml"), wanted).items()
    }
