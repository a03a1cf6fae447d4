"""JSON to and from dataclasses, strictly: nothing is coerced, and nothing unknown gets through."""

import dataclasses
import json
import math
from collections.abc import Callable
from dataclasses import MISSING
from functools import cache
from typing import Annotated, Any, Literal, TypeAlias, TypeVar, get_args, get_origin

from cattrs import BaseValidationError, Converter, ForbiddenExtraKeysError, override, transform_error
from cattrs.cols import homogenous_tuple_structure_factory, mapping_structure_factory
from cattrs.fns import identity
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn

Json: TypeAlias = Any
Verbatim: TypeAlias = Annotated[Json, "verbatim"]  # a field that is plain JSON already, and is not walked
T = TypeVar("T")
Hook: TypeAlias = Callable[[Any, Any], Any]

MAX_DEPTH = 16
_MAX_INT = (1 << 63) - 1
_KINDS = {int: "an integer", bool: "true or false", str: "text", list: "a list", dict: "an object"}
_PLAINLY_RIGHT: dict[Any, str] = {
    int: f"type(n := {{}}) is int and {-_MAX_INT} <= n <= {_MAX_INT}",
    bool: "type({}) is bool",
    str: "type({}) is str",
    str | None: "type({}) is str",
    Json: "True",
    Verbatim: "True",
}


class Malformed(ValueError):
    """Input that does not fit its schema. The message says where."""


def _exactly(kind: type, hook: Hook | None = None) -> Hook:
    # What was unstructured here and never became text still has tuples for lists.
    allowed = (list, tuple) if kind is list else (kind,)

    def check(value: Any, cls: Any) -> Any:
        if type(value) not in allowed:
            raise Malformed(f"must be {_KINDS[kind]}")
        return hook(value, cls) if hook else value

    return check


def _integer(value: Any, _: Any) -> int:
    if type(value) is not int or not -_MAX_INT <= value <= _MAX_INT:
        raise Malformed("must be an integer")
    return value


def _literal(value: Any, cls: Any) -> Any:
    if not any(type(value) is type(option) and value == option for option in get_args(cls)):
        raise Malformed("must be one of " + ", ".join(json.dumps(option) for option in get_args(cls)))
    return value


def _tuple(cls: Any, converter: Converter) -> Hook:
    parts = get_args(cls)
    if parts[-1] is Ellipsis:
        return _exactly(list, homogenous_tuple_structure_factory(cls, converter))
    hooks = [(converter.get_structure_hook(part), part) for part in parts]

    def fixed(value: Any, _: Any) -> tuple[Any, ...]:
        if len(value) != len(hooks):
            raise Malformed(f"must have {len(hooks)} items")
        return tuple([hook(item, part) for item, (hook, part) in zip(value, hooks, strict=True)])

    return _exactly(list, fixed)


def _is(origin: object) -> Callable[[object], bool]:
    return lambda cls: get_origin(cls) is origin


def _is_plain_tuple(cls: Any) -> bool:
    parts = get_args(cls)
    return get_origin(cls) is tuple and all(
        part in (int, bool, str, ...) or _is_plain_tuple(part) for part in parts
    )


def _renames(cls: Any) -> dict[str, Any]:
    return {f.name: override(rename=f.name[:-1]) for f in dataclasses.fields(cls) if f.name.endswith("_")}


def _dataclass(cls: Any, converter: Converter) -> Hook:
    return _exactly(dict, make_dict_structure_fn(cls, converter, **_renames(cls)))


def _is_flat(cls: Any) -> bool:
    return dataclasses.is_dataclass(cls) and all(
        field.type in _PLAINLY_RIGHT and field.init and not field.kw_only and field.default_factory is MISSING
        for field in dataclasses.fields(cls)
    )


def _flat(cls: Any, converter: Converter) -> Hook:
    """For packets and most actions, with no call for each field: only a doubtful value goes to its hook."""
    fields = {field.name.removesuffix("_"): field for field in dataclasses.fields(cls)}
    arguments = []
    for key, field in fields.items():
        value, about = f"value[{key!r}]", f"fields[{key!r}]"
        code = f"{value} if {_PLAINLY_RIGHT[field.type].format(value)} else hook({value}, {about}.type)"
        if field.default is not MISSING:
            code = f"({code}) if {key!r} in value else {about}.default"
        arguments.append(code)
    scope = {"cls": cls, "fields": fields, "fits": frozenset(fields).issuperset, "hook": converter.structure}
    source = f"cls({', '.join(arguments)}) if type(value) is dict and fits(value) else refuse()"
    hook: Hook = eval(f"lambda value, _: {source}", scope | {"refuse": _refuse})
    return hook


def _refuse() -> None:
    raise Malformed("must be an object")


def _make_converter(*, explain: bool) -> Converter:
    made = Converter(forbid_extra_keys=True, detailed_validation=explain)
    made.register_structure_hook(int, _integer)
    made.register_structure_hook(bool, _exactly(bool))
    made.register_structure_hook(str, _exactly(str))
    made.register_structure_hook_func(_is(Literal), _literal)
    made.register_structure_hook_factory(_is(tuple), lambda cls: _tuple(cls, made))
    made.register_structure_hook_factory(
        _is(dict), lambda cls: _exactly(dict, mapping_structure_factory(cls, made))
    )
    made.register_structure_hook_factory(dataclasses.is_dataclass, lambda cls: _dataclass(cls, made))
    if not explain:
        made.register_structure_hook_factory(_is_flat, lambda cls: _flat(cls, made))
    made.register_unstructure_hook_factory(
        dataclasses.is_dataclass, lambda cls: make_dict_unstructure_fn(cls, made, **_renames(cls))
    )
    made.register_unstructure_hook_func(lambda cls: cls is Verbatim, identity)
    made.register_unstructure_hook_func(_is_plain_tuple, tuple)  # such as ink's points, which need no walk
    return made


# Good input takes the quick one. The other runs only to say where bad input went wrong.
_quick = _make_converter(explain=False)
_quick_hook: Callable[[Any], Hook] = cache(_quick.get_structure_hook)
_explaining = _make_converter(explain=True)
_encoder = json.JSONEncoder(separators=(",", ":"), check_circular=False, allow_nan=False)


def _describe(error: BaseException, _: Any) -> str:
    if isinstance(error, KeyError):
        return "is missing"
    if extra := getattr(error, "extra_fields", None):
        return "has no field " + json.dumps(min(extra)[:40])
    return str(error)


def structure(value: Json, cls: type[T]) -> T:
    """`value` as a `cls`, or Malformed. Other errors than ValueError from a `__post_init__` pass through."""
    try:
        made: T = _quick_hook(cls)(value, cls)
        return made
    except (ValueError, KeyError, ForbiddenExtraKeysError) as error:
        problem = str(error)
    try:
        _explaining.structure(value, cls)
    except BaseValidationError as error:
        what, _, where = transform_error(error, "", _describe)[0].rpartition(" @ ")
        problem = f"{where.lstrip('.')[:80] or 'it'} {what}"
    except ValueError:
        problem = f"it {problem}"
    raise Malformed(problem)


def unstructure(value: object) -> Json:
    return _quick.unstructure(value)


def dumps(value: Json) -> str:
    """Compact, ASCII-only JSON."""
    return _encoder.encode(value)


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


_decoder = json.JSONDecoder(parse_constant=_finite, parse_float=_finite)


def loads(data: bytes) -> Json:
    """Parse UTF-8 JSON that nests at most MAX_DEPTH deep, or Malformed."""
    try:
        text = data.strip(b" \t\r\n").decode()  # the decoder would do this with regular expressions
        value, end = _decoder.raw_decode(text)
        if end < len(text):
            raise ValueError(end)
    except RecursionError:
        raise Malformed(f"it nests more than {MAX_DEPTH} deep") from None
    except ValueError:
        raise Malformed("it is not JSON") from None
    if data.count(b"[") + data.count(b"{") > MAX_DEPTH:
        level = [value]
        for _ in range(MAX_DEPTH + 1):
            nests = [
                item.values() if type(item) is dict else item for item in level if type(item) in (dict, list)
            ]
            if not nests:
                return value
            level = [item for nest in nests for item in nest]
        raise Malformed(f"it nests more than {MAX_DEPTH} deep")
    return value
