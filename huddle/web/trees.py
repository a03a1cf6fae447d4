"""Sets of files in memory, by relative path: read, sifted, compiled, packed and written."""

import gzip
import hashlib
import io
import re
import subprocess
import tarfile
import tempfile
import zipfile
from importlib.util import find_spec
from pathlib import Path

from huddle.errors import Fatal

Tree = dict[str, bytes]


def read(folder: Path, under: str = "") -> Tree:
    files = (path for path in sorted(folder.rglob("*")) if path.is_file() and "__pycache__" not in path.parts)
    return {under + path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def home(module: str) -> Path:
    """An installed package's folder, or a lone module's file."""
    spec = find_spec(module)
    assert spec and spec.origin, f"{module} is not installed"
    return Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)


def installed(*modules: str) -> Tree:
    tree: Tree = {}
    for module in modules:
        path = home(module)
        tree |= read(path, f"{path.name}/") if path.is_dir() else {path.name: path.read_bytes()}
    return tree


def unzipped(data: bytes) -> Tree:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def only(tree: Tree, pattern: str) -> Tree:
    return {path: data for path, data in tree.items() if re.search(pattern, path)}


def without(tree: Tree, pattern: str) -> Tree:
    return {path: data for path, data in tree.items() if not re.search(pattern, path)}


def write(tree: Tree, folder: Path) -> None:
    for path, data in tree.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)


def digest(tree: Tree) -> str:
    total = hashlib.sha256()
    for path, data in sorted(tree.items()):
        total.update(b"%b\0%d\0%b" % (path.encode(), len(data), data))
    return total.hexdigest()[:12]


def bytecode(tree: Tree, python: str, *flags: str) -> Tree:
    """The .pyc files that `compileall` makes of it, which a browser would take seconds over."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write(only(tree, r"\.py$"), folder)
        command = [python, "-X", "no_debug_ranges", "-m", "compileall", "--invalidation-mode=unchecked-hash"]
        if subprocess.run([*command, *flags, "-q", "-s", scratch, scratch]).returncode:
            raise Fatal("A source file does not compile.")
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.pyc")}


def compiled(tree: Tree, python: str | None) -> Tree:
    """With bytecode that has no docstrings in place of the sources, if there is a Python to make it."""
    return without(tree, r"\.py$") | bytecode(tree, python, "-b", "-o2") if python else tree


def gzipped(data: bytes) -> bytes:
    return gzip.compress(data, 9 if len(data) < 4 << 20 else 7, mtime=0)


def packed(tree: Tree) -> bytes:
    """A .tar.gz laid out like pygbag's own, so that the page unpacks both alike."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for path, data in sorted(tree.items()):
            entry = tarfile.TarInfo(f"assets/{path}")
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return gzipped(buffer.getvalue())
