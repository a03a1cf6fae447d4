import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.folding import folded
from games.scattergories.model import MAX_CATEGORY, Options
from huddle.wordfile import MAX_BYTES, MAX_ENTRIES, Unreadable, entries_of, splits_at_commas, text_of

WORDS = ("ice cream", "crème brûlée", "piñata", "snail", "café")


def read(path, longest=40, commas=None):
    text = text_of(path)
    return entries_of(text, longest, commas=splits_at_commas(text) if commas is None else commas)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("lists") / "list.txt"

    def save(content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ["\n", "\r\n", "\r", ",", ", ", ";", "\t", ",,\r\n,,\r\n"])
def test_a_list_reads_the_same_however_it_was_saved(saved, encoding, separator):
    assert read(saved(separator.join(WORDS).encode(encoding))) == WORDS


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1251", ("кошка", "собака", "дом", "яблоко")),
        ("utf-8", ("été", "élève", "épée")),
        ("utf-16", ("ねこ", "いぬ", "りんご", "学校")),
        ("cp1252", ("Käse", "Brötchen", "Straße", "Tür")),
        ("utf-8", ("小明", "🎉")),
        ("cp1252", ("cat", "Käse")),
    ],
)
def test_other_languages(saved, encoding, words):
    assert read(saved("\r\n".join(words).encode(encoding))) == words


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("Café\n\n  cafe \nCAFÉ\n---\nhot\u00a0 dog", ("Café", "hot dog")),
        ("cafe\u0301", ("café",)),
        ('"salt, pepper", "a ""big"" cat";"two\nlines"', ("salt, pepper", 'a "big" cat', "two lines")),
        ('12" pizza\n"Jaws" sequel\n', ('12" pizza', '"Jaws" sequel')),
        ("cat;salt, pepper\r\ndog;\r\n", ("cat", "salt, pepper", "dog")),
        ("cat\tsalt, pepper\ndog\tfox", ("cat", "salt, pepper", "dog", "fox")),
        ("cat, dog; fox\nowl", ("cat", "dog", "fox", "owl")),
        ("sep=;\r\ncat;dog\r\n", ("cat", "dog")),
        ("```csv\n# Party words\ncat\n#1 fan\n```", ("cat", "#1 fan")),
        ("\ufeffcat\n\ufeffdog\n\x1a", ("cat", "dog")),
    ],
)
def test_untidy_lists(saved, text, entries):
    assert read(saved(text)) == entries


def test_commas_can_be_kept(saved):
    path = saved("A river, lake or sea\nA bird")
    assert read(path, commas=False) == ("A river, lake or sea", "A bird")
    assert read(path) == ("A river", "lake or sea", "A bird")


def test_the_limits_are_inclusive(saved):
    entries = tuple(f"{number:04}".ljust(MAX_CATEGORY, "e") for number in range(MAX_ENTRIES))
    assert read(saved("\n".join(entries * 2)), MAX_CATEGORY) == entries


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no words"),
        (b" ,\n;\n", "no words"),
        (b"a" * (MAX_BYTES + 1), "too big"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not a text file"),
        (b"PK\x03\x04\x14\0\x06\0word/document.xml", "not a text file"),
        (b"{\\rtf1\\ansi cat\\par dog}", "not a text file"),
        ("cat\n\n" + "o" * 41, "Line 3 .* 40 characters"),
        ("\n".join(f"word {number}" for number in range(MAX_ENTRIES + 1)), "1,000 entries"),
        ("\n".join(f"{number}{'🎉' * 30}" for number in range(MAX_ENTRIES)), "too long to send"),
    ],
    ids=range(9),
)
def test_a_refusal_names_its_cause(saved, content, cause):
    with pytest.raises(Unreadable, match=cause):
        read(saved(content))


def test_what_cannot_be_opened(tmp_path):
    with pytest.raises(Unreadable, match="cannot be opened"):
        read(tmp_path / "gone.txt")
    with pytest.raises(Unreadable, match="not a file"):
        read(tmp_path)


@given(st.lists(st.from_regex(r'[a-z][a-zé,;" ]{0,9}[a-z]', fullmatch=True), min_size=1, unique_by=folded))
def test_it_reads_what_the_csv_module_quotes(saved, entries):
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows([entries[:3], entries[3:]])
    assert read(saved(text.getvalue())) == tuple(" ".join(entry.split()) for entry in entries)


@given(
    st.lists(st.text("aeéñßżжя小½€", min_size=1, max_size=8).map("x{}".format), min_size=1, unique_by=folded)
)
def test_utf_8_is_never_taken_for_a_code_page(saved, entries):
    assert read(saved("\n".join(entries))) == tuple(entries)


@given(st.binary(max_size=60) | st.text(max_size=60))
def test_whatever_is_read_can_be_played(saved, content):
    try:
        entries = read(saved(content), MAX_CATEGORY)
    except Unreadable:
        return
    assert Options(categories=entries).categories
