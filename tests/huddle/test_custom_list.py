import pytest

from huddle.room import actions
from huddle.wordfile import MAX_BYTES, MAX_ENTRIES
from net.limits import MAX_GUEST_PACKET_BYTES
from net.schema import dumps
from tests.audit import audit
from tests.games.tables import drop, in_lobby
from tests.means import MEANS, Mouse

WORDS = ("crème brûlée", "piñata", "ice cream")


@pytest.fixture
def saved(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))

    def save(content, name="list.csv"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


def options(stand):
    stand.tick()
    return stand.party.view().options


def use(stand, path):
    drop(stand, path)
    stand.click("Use this list")


def open_chooser(stand):
    stand.app.room.dialogs.open("options")
    stand.wait(300)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(("game", "field"), [("sketchit", "words"), ("scattergories", "categories")])
def test_a_dropped_list_is_shown_before_it_is_used(saved, game, field, encoding):
    stand = in_lobby(game)
    drop(stand, saved("crème brûlée;piñata\r\n\r\nice cream\tPiñata\r\n".encode(encoding)))
    assert stand.sees("3 read from list.csv " + " ".join(WORDS))
    assert getattr(options(stand), field) == ()
    stand.click("Use this list")
    assert getattr(options(stand), field) == WORDS


def test_own_categories_are_the_ones_dealt(saved):
    stand = in_lobby("scattergories")
    use(stand, saved("Our teachers\n" + "Very long " * 5))
    stand.party.start("scattergories", stand.room.chosen_options)
    assert sorted(stand.party.view().game.categories) == ["Our teachers", ("Very long " * 5).strip()]


@pytest.mark.parametrize(
    ("content", "why"),
    [(b"cat\n" * MAX_BYTES, "too big"), (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"), (b"", "no words")],
    ids=["big", "picture", "empty"],
)
def test_a_bad_file_says_why_and_leaves_the_old_list(saved, content, why):
    stand = in_lobby("sketchit")
    use(stand, saved(",".join(WORDS)))
    drop(stand, saved("dog"))
    drop(stand, saved(content))
    assert stand.sees(why)
    assert why in stand.platform.announced[-1]
    assert not Mouse(stand).can_press("Use this list")
    stand.key("ESCAPE")
    assert options(stand).words == WORDS


def test_commas_can_be_kept(saved):
    stand = in_lobby("scattergories")
    drop(stand, saved("A river, lake or sea"))
    stand.click(("picker", "Split at commas"))
    stand.click("Use this list")
    assert options(stand).categories == ("A river, lake or sea",)


@pytest.mark.parametrize("kind", MEANS, ids=lambda kind: kind.name)
def test_a_file_is_found_in_the_folders_and_the_list_removed_again(saved, kind):
    saved("cat, dog", "Party/pets.txt")
    for name in ("photo.png", ".hidden.txt", "other.txt"):
        saved("x", name)
    stand = in_lobby("sketchit", size=(390, 844))
    means = kind(stand)
    open_chooser(stand)
    means.press("words")
    stand.wait(300)
    audit(stand, may_cut=["test_"])
    assert [name for name in stand.texts() if name.endswith((".txt", ".png"))] == ["other.txt"]
    for name in ("Party", "Parent folder", "Party", "pets.txt", "Use this list"):
        means.press(name)
    assert options(stand).words == ("cat", "dog")
    stand.wait(300)
    means.press("words")
    stand.wait(300)
    means.press("reset")
    assert options(stand).words == ()


def test_a_platform_with_a_picker_opens_it(saved):
    stand, opened = in_lobby("sketchit"), []
    stand.platform.has_picker, stand.platform.pick_file = True, lambda: opened.append(True)
    open_chooser(stand)
    stand.click("words")
    stand.wait(300)
    stand.click("Choose a file")
    assert opened == [True]
    use(stand, saved("cat"))
    assert options(stand).words == ("cat",)


def test_it_closes_when_someone_picks_another_game(saved):
    stand = in_lobby("sketchit")
    drop(stand, saved("cat"))
    stand.party.do(stand.party.seats[1], actions.Choose("chess"))
    stand.tick(2)
    assert not stand.sees("read from")


def test_the_longest_list_fits_in_one_packet(saved):
    stand = in_lobby("scattergories")
    use(stand, saved("\n".join(f"{n:04}" + "ж" * 40 for n in range(MAX_ENTRIES))))
    assert len(options(stand).categories) == MAX_ENTRIES
    assert len(dumps(stand.party.log[-1][0].body).encode()) < MAX_GUEST_PACKET_BYTES - 1024
