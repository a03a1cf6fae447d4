"""`huddle web` with the real pygbag, mirroring stand-ins for its runtime from a server on loopback."""

import ast
import gzip
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from huddle import cli
from huddle.errors import Fatal
from huddle.web import build, cache, runtime, staging, stamp, trees
from huddle.web.downloads import Downloads, Pin, pinned
from tests.browser.hosts import sources_at, stand_ins, static_host
from tests.servers import ROOT


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder, asked, steps = tmp_path_factory.mktemp("build"), [], []
    pins = stand_ins(folder / "cdn")
    with static_host(folder / "cdn", asked) as port:
        downloads = Downloads(folder / "downloads", steps.append, pins, sources_at(port))
        builder = build.Builder(runtime.pygbag(downloads), downloads)
    builder.build(out := folder / "site")
    html = (out / "index.html").read_text("utf-8")
    plan = json.loads(re.search('id="plan">(.*)</script>', html)[1])
    return SimpleNamespace(**locals())


def unpacked(built, stage):
    names = []
    for path in built.plan[stage]:
        with tarfile.open(built.out / path) as archive:
            # The page reads no long-name headers, and makes the folders itself.
            assert all(entry.isfile() and not entry.pax_headers for entry in archive)
            names += [name.removeprefix("assets/") for name in archive.getnames()]
    return names


def test_the_runtime_is_mirrored_once_and_progress_is_shown(built):
    assert sorted(built.asked) == sorted(f"/{pin.source}/{pin.path}" for pin in built.pins)
    mirror = trees.read(next(built.out.glob("runtime-*")))
    assert mirror["cpython312/main.wasm"] == b"a stand-in for 0.9.3/cpython312/main.wasm"
    assert {"pythons.js", "cpythonrc.py", "cpython312/main.js", "index-0.9.3-cp312.json"} <= mirror.keys()
    assert gzip.decompress(mirror["cpython312/main.data.gz"]) == mirror["cpython312/main.data"]
    assert any(step.startswith("Downloading 0.9.3/pythons.js") for step in built.steps)
    assert built.downloads.of("pygbag"), "with the server gone, they come from the cache"


def test_the_page_names_only_its_own_files_and_by_relative_paths(built):
    assert "{{" not in built.html and "://" not in built.html
    named = (
        re.findall(r'(?:href|src)="([^"]+)"', built.html) + built.plan["later"] + list(built.plan["sizes"])
    )
    assert len(named) > 8 and all((built.out / path).is_file() and path[0] != "/" for path in named)
    assert 'data-python="python3.12"' in built.html
    ast.parse(re.search(r'(?s)pythons\.js"[^>]*>(.*)</script>', built.html)[1])


def test_what_home_needs_comes_first_and_the_desktops_code_stays_behind(built):
    first, later = unpacked(built, "first"), unpacked(built, "later")
    assert {"main.py", "huddle/browser/loop.py", "pygame/base.so"} <= set(first)
    assert {"games/words/words.txt", "numpy/base.so"} <= set(later) - set(first)
    assert not [name for name in first + later if re.search(r"desktop/|/tests/|linux|darwin|\.pyd$", name)]


def test_a_rebuild_replaces_the_last_and_keeps_its_names(built):
    (built.out / "stale.pack").touch()
    built.builder.build(built.out)
    assert (built.out / "index.html").read_text("utf-8") == built.html
    assert not (built.out / "stale.pack").exists() and stamp.read(built.out) == stamp.current()
    assert not list(built.folder.glob(".*"))


def test_a_folder_of_something_else_is_left_alone(built, tmp_path, capsys):
    (tmp_path / "thesis.txt").write_text("years of work")
    for out in (tmp_path, tmp_path / "thesis.txt"):
        assert cli.main(["web", "--out", str(out), "--offline"]) == 1
        assert "in use for something else" in capsys.readouterr().err
    assert trees.read(tmp_path) == {"thesis.txt": b"years of work"}


def test_offline_with_nothing_downloaded_is_one_sentence(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(cache, "DOWNLOADS", tmp_path / "downloads")
    assert cli.main(["web", "--out", str(tmp_path / "site"), "--offline"]) == 1
    assert capsys.readouterr().err.count("\n") == 1


def test_a_file_that_is_altered_missing_or_out_of_reach_is_refused(tmp_path):
    pins = stand_ins(tmp_path / "cdn")
    wasm = tmp_path / "cdn/pygbag/0.9.3/cpython312/main.wasm"
    with static_host(tmp_path / "cdn") as port:
        downloads = Downloads(tmp_path / "kept", lambda step: None, pins, sources_at(port))
        good = wasm.read_bytes()
        wasm.write_bytes(good + b"!")
        with pytest.raises(Fatal, match=r"main\.wasm is not the file"):
            downloads.of("pygbag")
        wasm.unlink()
        with pytest.raises(Fatal, match=r"main\.wasm could not be downloaded"):
            downloads.of("pygbag")
        wasm.write_bytes(good)
        for kept in (tmp_path / "kept").iterdir():
            kept.write_bytes(b"rotted on the disk")
        assert all(data != b"rotted on the disk" for data in downloads.of("pygbag").values())
    with pytest.raises(Fatal, match="needs the internet"):
        downloads.of("noble")


def test_a_git_pin_is_the_id_that_git_gives():
    blob = subprocess.check_output(["git", "hash-object", "--stdin"], input=b"wasm\0").decode().strip()
    assert Pin("pygbag", "x", f"git:{blob}").matches(b"wasm\0")
    assert not Pin("pygbag", "x", f"git:{blob}").matches(b"wasm")
    assert all(re.fullmatch("git:[0-9a-f]{40}|sha256:[0-9a-f]{64}", pin.digest) for pin in pinned())


def test_the_staged_main_is_the_checkouts():
    assert staging.sources()["main.py"] == (ROOT / "main.py").read_bytes()


@pytest.mark.install
def test_it_builds_from_an_installed_wheel_with_no_node(tmp_path):
    copy, installed = tmp_path / "copy", tmp_path / "installed"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "tests"))
    subprocess.run(
        [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, copy], check=True
    )
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(installed)
    pins = stand_ins(tmp_path / "cdn")
    (installed / "huddle/web/pins.txt").write_text("\n".join(f"{p.source} {p.path} {p.digest}" for p in pins))
    with static_host(tmp_path / "cdn") as port:
        script = f"""
import sys, pathlib, huddle.cli, huddle.web.cache, huddle.web.downloads
assert pathlib.Path(huddle.__file__).is_relative_to(pathlib.Path.cwd())
huddle.web.downloads.SOURCES.update({sources_at(port)})
huddle.web.cache.DOWNLOADS = pathlib.Path("../downloads")
sys.exit(huddle.cli.main(["web", "--out", "../site"]))"""
        env = os.environ | {"PATH": ""}
        subprocess.run([sys.executable, "-c", script], cwd=installed, env=env, check=True)
    assert {path.name for path in Path(staging.PAGE).glob("*.js")} <= {
        p.name for p in tmp_path.glob("site/page-*/*")
    }
    with tarfile.open(next(tmp_path.glob("site/huddle-*.pack"))) as archive:
        assert {f"assets/{path}" for path in staging.split(staging.sources())[0]} == set(archive.getnames())
