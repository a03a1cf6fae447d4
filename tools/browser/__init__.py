"""Huddle's site on Pyodide, where pygbag's runtime cannot be had. Only the runtime and its loader differ."""

import hashlib
import io
import json
import subprocess
import tarfile
import tempfile
import zipfile
from pathlib import Path

from filelock import FileLock

from huddle.web import trees
from huddle.web.build import Builder
from huddle.web.cache import CACHE, DOWNLOADS
from huddle.web.downloads import Downloads
from huddle.web.runtime import Runtime

HERE = Path(__file__).parent
BUILT, WORK = CACHE / "pyodide", CACHE / "pyodide-work"

# What Python 3.14 split from the modules in stdlib.txt, and what Pyodide itself imports.
_OWN_NEEDS = (
    r"^(_?pyodide/|_ast_unparse|_colorize|_opcode_metadata|_py_warnings|_pylong|_ssl|annotationlib|pathlib/"
    r"|string/|sysconfig/|compression/|asyncio/|concurrent/|importlib/)"
)
# Never imported by Huddle, its libraries or Pyodide.
_UNUSED = (
    r"^(curses|sqlite3|unittest|multiprocessing|zoneinfo|tomllib|xml/dom|html|concurrent/interpreters)/"
    r"|^(pydoc|optparse|plistlib|tarfile|argparse|configparser|trace|uuid|mimetypes|compileall|stringprep)\."
    r"|^(http/cookie|logging/handlers|email/(_header_value_parser|headerregistry|generator|contentmanager))"
)


def builder(progress=lambda step: None):
    downloads = Downloads(DOWNLOADS, progress)
    stock_noble(downloads)
    return Builder(pyodide(), downloads)


def pyodide():
    script = HERE / "build_runtime.sh"
    stamp, recipe = BUILT / "recipe", hashlib.sha256(script.read_bytes()).hexdigest()
    CACHE.mkdir(parents=True, exist_ok=True)
    python = WORK / "tools" / "bin" / "python"
    with FileLock(CACHE / "pyodide.lock"):
        if not (python.exists() and stamp.exists() and stamp.read_text() == recipe):
            subprocess.run(["bash", script, BUILT, WORK], check=True)
            stamp.write_text(recipe)
    files = trees.read(BUILT / "pyodide")
    files["python_stdlib.zip"] = _trimmed(files["python_stdlib.zip"], str(python))
    files["pyodide-lock.json"] = json.dumps(
        json.loads(files["pyodide-lock.json"]) | {"packages": {}}
    ).encode()
    wheels = trees.only(trees.read(BUILT / "wheels"), "^(numpy|pygame_ce)-")
    loader = (HERE / "loader.html").read_text()
    return Runtime(files, r"\.(wasm|zip)$", tuple(wheels.values()), loader, str(python))


def stock_noble(downloads):
    """Through npm, which a machine that reaches only package registries can use. The pins still hold."""
    lacking = [pin for pin in downloads.pins if pin.source == "noble" and downloads.lacks(pin)]
    for package in {pin.path.split("/")[0] for pin in lacking}:
        with tempfile.TemporaryDirectory() as scratch:
            subprocess.run(["npm", "pack", "--silent", f"@noble/{package}"], cwd=scratch, check=True)
            with tarfile.open(next(Path(scratch).iterdir())) as archive:
                for pin in lacking:
                    if pin.path.startswith(f"{package}/"):
                        downloads.keep(pin, archive.extractfile(pin.path.replace(package, "package")).read())


def _trimmed(stdlib, python):
    """No more than pygbag's, so that an import that would fail there fails here."""
    whole, buffer = trees.unzipped(stdlib), io.BytesIO()
    shipped = {f"{name}.py" for name in (HERE / "stdlib.txt").read_text().split("\n", 1)[1].split()}
    kept = {path: whole[path] for path in whole.keys() & shipped} | trees.only(whole, _OWN_NEEDS)
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, data in sorted(trees.compiled(trees.without(kept, _UNUSED), python).items()):
            archive.writestr(zipfile.ZipInfo(path), data)
    return buffer.getvalue()
