"""Puts the static site together. Big files carry their hash in their names, so no cache goes stale."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from huddle.errors import Fatal
from huddle.web import icons, staging, stamp, trees
from huddle.web.downloads import Downloads
from huddle.web.runtime import Runtime
from huddle.web.trees import Tree

_COMPRESSED_ALREADY = r"\.(pack|png)$"


class Builder:
    """Making one prepares all that does not change with Huddle's sources, so that `build` is quick."""

    def __init__(self, runtime: Runtime, downloads: Downloads) -> None:
        self._runtime, self._progress = runtime, downloads.progress
        noble = {re.sub("@[^/]+", "", path): data for path, data in downloads.of("noble").items()}
        self._progress("Packing the libraries")
        self._fixed = icons.files()
        self._folders = {
            name: _add_folder(self._fixed, name, tree)
            for name, tree in (("runtime", runtime.files), ("noble", noble), ("fonts", staging.fonts()))
        }
        self._first, self._later = (
            _add_pack(self._fixed, "libraries", trees.packed(trees.compiled(tree, runtime.python)))
            for tree in staging.libraries(runtime.wheels)
        )
        self._progress("Compressing")
        self._fixed = _with_gzip(self._fixed)

    def build(self, out: Path) -> None:
        """Replaces `out`, which `check` must allow, only once the new build is whole."""
        check(out)
        self._progress("Building with pygbag")
        site: Tree = {}
        label = stamp.current()
        sources = staging.sources()
        at_first, afterwards = staging.split(sources)
        page = trees.read(staging.PAGE)
        template = page.pop("index.html").decode().replace("{{loader}}", self._runtime.loader)
        page |= {Path(path).name: data for path, data in trees.only(at_first, r"\.ttf$").items()}
        archive, html = _run_pygbag(at_first, template, self._fixed["icon-64.png"])
        first = [self._first, _add_pack(site, "huddle", archive)]
        if python := self._runtime.python:
            early, late = staging.split_bytecode(trees.bytecode(at_first, python))
            first.append(_add_pack(site, "bytecode", trees.packed(early)))
            afterwards |= late
        later = [self._later, _add_pack(site, "games", trees.packed(afterwards))]
        folders = self._folders | {"page": _add_folder(site, "page", page)}
        sizes = {path: len((site | self._fixed)[path]) for path in first}
        for path, data in trees.only(self._runtime.files, self._runtime.awaited).items():
            sizes[f"{folders['runtime']}/{path}"] = len(data)
        plan = {"first": first, "later": later, "sizes": sizes, "fonts": folders["fonts"]}
        for name, value in (folders | {"plan": json.dumps(plan)}).items():
            html = html.replace("{{" + name + "}}", value)
        site |= {"index.html": html.encode(), stamp.NAME: label.dump().encode()}
        _install(self._fixed | _with_gzip(site), out)


def check(out: Path) -> None:
    if out.exists() and not (out.is_dir() and (stamp.read(out) or not any(out.iterdir()))):
        raise Fatal(f"{out} is in use for something else, so name a new or empty folder with --out.")


def _add_folder(site: Tree, name: str, tree: Tree) -> str:
    folder = f"{name}-{trees.digest(tree)}"
    site |= {f"{folder}/{path}": data for path, data in tree.items()}
    return folder


def _add_pack(site: Tree, name: str, data: bytes) -> str:
    # Not .gz, which some hosts would unzip on the way and others not.
    path = f"{name}-{trees.digest({name: data})}.pack"
    site[path] = data
    return path


def _with_gzip(tree: Tree) -> Tree:
    """NAME.gz beside each NAME, for the embedded relay. Browsers take no Brotli over plain HTTP."""
    plain = trees.without(tree, _COMPRESSED_ALREADY)
    return tree | {f"{path}.gz": trees.gzipped(data) for path, data in plain.items()}


def _run_pygbag(sources: Tree, template: str, icon: bytes) -> tuple[bytes, str]:
    """Its archive and its page. Given a template and an icon, it contacts nothing."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        trees.write(sources, folder / "huddle")
        trees.write({"page.tmpl": template.encode(), "icon.png": icon}, folder)
        options = ["--build", "--no_opt", "--ume_block", "0", "--template", "page.tmpl", "--icon", "icon.png"]
        command = [sys.executable, "-X", "utf8", "-m", "pygbag", *options, str(folder / "huddle")]
        done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
        if done.returncode:
            raise Fatal(f"pygbag failed: {(done.stderr or done.stdout).strip().splitlines()[-1]}")
        built = folder / "huddle" / "build" / "web"
        # It dates the archive, which would give the same sources a new name at every build.
        archive = bytearray((built / "huddle.tar.gz").read_bytes())
        archive[4:8] = bytes(4)
        return bytes(archive), (built / "index.html").read_text("utf-8")


def _install(site: Tree, out: Path) -> None:
    out = out.resolve()
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{out.name}-", dir=out.parent) as scratch:
        new = Path(scratch, "new")
        trees.write(site, new)
        if out.exists():
            out.rename(Path(scratch, "old"))
        new.rename(out)
