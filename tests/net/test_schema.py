from dataclasses import astuple, dataclass, field
from typing import Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from net.schema import MAX_DEPTH, Malformed, Verbatim, dumps, loads, structure, unstructure


@dataclass(frozen=True)
class Inner:
    at: tuple[int, int]


@dataclass(frozen=True)
class Outer:
    from_: str
    count: int = 0
    flag: bool = False
    kind: Literal["a", 1] = "a"
    names: tuple[str, ...] = ()
    inner: Inner | None = None
    table: dict[str, int] = field(default_factory=dict)


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["at", "x"]), inner),
)


def test_a_verbatim_field_is_passed_on_without_a_copy():
    @dataclass
    class Parcel:
        body: Verbatim

    body = {"points": [[1, 2]]}
    assert unstructure(Parcel(body))["body"] is body is structure({"body": body}, Parcel).body


def test_round_trip_drops_the_trailing_underscore():
    value = Outer("e2", 3, True, 1, ("x",), Inner((1, 2)), {"b": 1, "a": 2})
    text = dumps(unstructure(value))
    assert text.startswith('{"from":"e2"')
    assert structure(loads(text.encode()), Outer) == value == structure(unstructure(value), Outer)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"count": "3"}, "count must be an integer"),
        ({"count": True}, "count must be an integer"),
        ({"count": 3.0}, "count must be an integer"),
        ({"count": 1 << 70}, "count must be an integer"),
        ({"flag": 1}, "flag must be true or false"),
        ({"kind": True}, 'kind must be one of "a", 1'),
        ({"names": "ab"}, "names must be a list"),
        ({"names": [1]}, "names[0] must be text"),
        ({"inner": {"at": [1]}}, "inner.at must have 2 items"),
        ({"inner": {}}, "inner.at is missing"),
        ({"table": [["a", 1]]}, "table must be an object"),
        ({"other": 1}, 'it has no field "other"'),
    ],
)
def test_nothing_is_coerced(fields, message):
    with pytest.raises(Malformed) as caught:
        structure({"from": "e2", **fields}, Outer)
    assert str(caught.value) == message


@given(st.sampled_from(["from", "count", "flag", "kind", "names", "inner", "table"]), json_values)
def test_any_value_is_kept_as_it_is_or_malformed(name, value):
    try:
        made = structure({"from": "", name: value}, Outer)
    except Malformed:
        return
    assert dumps(unstructure(made)[name]) == dumps(value)


@dataclass(frozen=True)
class Flat:
    from_: str
    count: int
    flag: bool = False
    seat: str | None = None
    body: Verbatim = 7


@dataclass(frozen=True)
class Nested(Flat):
    inner: Inner | None = None


@settings(max_examples=500)
@given(
    st.dictionaries(
        st.sampled_from(["from", "from_", "count", "flag", "seat", "body"]),
        st.sampled_from([(1 << 63) - 1, 1 << 63, 1 - (1 << 63), -(1 << 63)]) | json_values,
        max_size=2,
    ),
    st.sampled_from([{"from": "", "count": 0}, {"count": 0}]),
)
def test_a_flat_class_takes_and_refuses_what_any_other_would(changes, usual):
    def outcome(cls):
        try:
            return dumps(astuple(structure(usual | changes, cls))[:5])
        except Malformed as error:
            return str(error)

    assert outcome(Flat) == outcome(Nested)


@pytest.mark.parametrize("value", [None, [], ["from", "count"], "count", 3])
def test_a_flat_class_comes_only_from_an_object(value):
    with pytest.raises(Malformed, match="it must be an object"):
        structure(value, Flat)


@pytest.mark.parametrize("data", [b"", b"\xff", b"NaN", b"1e999", b"9" * 5000, b"[" * 100_000, b"{} x"])
def test_bad_json_is_malformed(data):
    with pytest.raises(Malformed):
        loads(data)


def test_depth_limit():
    assert loads(b"[" * MAX_DEPTH + b"]" * (MAX_DEPTH - 1) + b",[]]")
    with pytest.raises(Malformed, match="nests"):
        loads(b"[" * (MAX_DEPTH + 1) + b"]" * (MAX_DEPTH + 1))
