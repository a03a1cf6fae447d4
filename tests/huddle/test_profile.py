import json
import os
import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from huddle import profile
from huddle.desktop.options import Options
from huddle.desktop.store import Store
from huddle.profile import Newer, Profile
from huddle.settings import Settings
from net.schema import Malformed

FORMAT_1 = Path(__file__).with_name("profile-format-1.json")
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=4,
)


class Keeping:
    def __init__(self, room):
        self.room = room

    def saved(self):
        return self.room


@pytest.fixture
def open_store(tmp_path):
    opened = []

    def open_one(code=None, name=None):
        opened.append(Store(Options((), None, True, False, tmp_path), code, name))
        return opened[-1]

    yield open_one
    for store in opened:
        store.close()


def test_a_profile_of_format_1_opens_whole():
    settings = Settings("Zoë 🎉", 3, "sage", False, 4, True, False, False, True, True, False, 1)
    assert profile.parse(FORMAT_1.read_bytes()) == Profile("5a" * 32, 1799000000, settings, "OTTER PLUM")


def test_a_profile_survives_an_editor_that_adds_a_mark_and_returns():
    edited = b"\xef\xbb\xbf" + FORMAT_1.read_bytes().replace(b"\n", b"\r\n")
    assert profile.parse(edited) == profile.parse(FORMAT_1.read_bytes())


@given(st.data())
def test_any_altered_profile_is_refused_or_reads_back(data):
    fields = json.loads(FORMAT_1.read_bytes())
    part = data.draw(st.sampled_from([fields, fields["settings"]]))
    part[data.draw(st.sampled_from([*part, "other"]))] = data.draw(JSON)
    try:
        parsed = profile.parse(json.dumps(fields).encode())
    except (Malformed, Newer):
        return
    assert profile.parse(parsed.dump().encode()) == parsed


def test_a_restart_has_the_same_key_settings_and_room_and_a_later_launch(open_store):
    store = open_store()
    store.profile.settings.accent = "blue"
    first = store.enter("Otter Plum")
    store.link = Keeping({"the": "room"})
    store.close()
    again = open_store()
    assert (again.profile.settings.accent, again.profile.code) == ("blue", "Otter Plum")
    second = again.enter("otter-plum")
    assert (second.seed, second.saved) == (first.seed, {"the": "room"}) and second.launch > first.launch
    assert again.enter("another room").saved is None


def test_the_room_is_saved_as_it_changes_and_forgotten_on_leaving(open_store, tmp_path):
    store, path = open_store(), tmp_path / "player-1.room"
    store.enter("room")
    for move in (1, 2):
        store.link = Keeping([move])
        while not (path.exists() and path.read_text() == f"[{move}]"):
            time.sleep(0.02)
    if os.name == "posix":
        assert {file.stat().st_mode & 0o777 for file in tmp_path.glob("player-1.*")} == {0o600}
    store.forget_room()
    store.close()
    assert not path.exists() and open_store().profile.code is None


def test_two_at_once_are_two_players_and_each_resumes(open_store):
    ann, bo = open_store(), open_store()
    assert ann.profile.key != bo.profile.key
    for store, name in ((ann, "Ann"), (bo, "Bo")):
        store.profile.settings.name = name
        store.enter("room")
        store.close()
    assert open_store("room", "Bo").profile.key == bo.profile.key
    assert open_store().profile.key == ann.profile.key


def test_a_player_who_left_does_not_come_back_as_one_who_crashed(open_store):
    ann, bo = open_store(), open_store()
    ann.profile.settings.name, bo.profile.settings.name = "Ann", "Bo"
    bo.enter("room")
    ann.close()
    bo.close()
    assert open_store("room", "Ann").profile.key == ann.profile.key


def test_a_launch_prefers_the_player_who_is_still_in_a_room(open_store):
    left, crashed = open_store(), open_store()
    crashed.enter("room")
    left.close()
    crashed.close()
    assert open_store().profile.key == crashed.profile.key


@pytest.mark.parametrize("damage", [b"", b"\0" * 99, b'{"format": 1', b'{"format": 1}', b"[" * 99_999])
def test_a_damaged_profile_is_set_aside_with_a_message(open_store, tmp_path, damage):
    (tmp_path / "player-1.json").write_bytes(damage)
    store = open_store()
    (aside,) = tmp_path.glob("*.damaged")
    assert aside.read_bytes() == damage and aside.name in store.notes[0]
    assert profile.parse((tmp_path / "player-1.json").read_bytes()) == store.profile


def test_a_newer_profile_is_left_untouched(open_store, tmp_path):
    newer = b'{"format": 2, "who": "knows"}'
    (tmp_path / "player-1.json").write_bytes(newer)
    (tmp_path / "player-1.room").write_bytes(b"theirs")
    store = open_store()
    store.close()
    assert "newer Huddle" in store.notes[0]
    assert (tmp_path / "player-1.json").read_bytes() == newer
    assert (tmp_path / "player-1.room").read_bytes() == b"theirs"
    assert open_store().profile.key == store.profile.key


def test_a_write_that_fails_leaves_the_old_profile_and_says_so(open_store, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    store = open_store()
    before = (tmp_path / "player-1.json").read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    store.profile.settings.name = "Ann"
    store.close()
    assert (tmp_path / "player-1.json").read_bytes() == before and "No space" in store.notes[0]
