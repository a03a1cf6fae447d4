"""The one way to the page's JavaScript. Both runtimes carry strings faithfully, and little else."""

import json
from binascii import a2b_base64, b2a_base64
from typing import Any

import js  # type: ignore[import-not-found]

_call = js.huddleCall
_encoder = json.JSONEncoder(
    separators=(",", ":"), default=lambda data: b2a_base64(data, newline=False).decode()
)

as_bytes = a2b_base64


class PageError(OSError):
    """What the page was asked for threw an exception."""


def call(service: str, *arguments: object) -> Any:
    """Bytes go as base64, and come back so, for `as_bytes`."""
    error, result = json.loads(_call(_encoder.encode([service, *arguments])))
    if error:
        raise PageError(error)
    return result
