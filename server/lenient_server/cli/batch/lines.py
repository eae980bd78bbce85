"""One line of JSON as a row, and a row's text."""

import json
import re
from collections.abc import Collection
from typing import Any

from lenient_server.cli.batch.helpers import Unreadable

_SURROGATE = re.compile("[\ud800-\udfff]")
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def row_of(line: str) -> dict[str, Any] | Unreadable:
    """`line` has a surrogate for each byte that is no UTF-8. A lone escaped one becomes U+FFFD."""
    if _SURROGATE.search(line):
        return Unreadable("the line is not UTF-8")
    try:
        row = json.loads(line.removeprefix("\ufeff"))
        if _ESCAPED_SURROGATE.search(line):
            row = json.loads(_SURROGATE.sub("\ufffd", json.dumps(row, ensure_ascii=False)))
    except (ValueError, RecursionError) as error:
        return Unreadable(f"the line is not JSON: {getattr(error, 'msg', 'it is past a limit')}")
    return row if isinstance(row, dict) else Unreadable("the line is not a JSON object")


def text_of(value: object, column: str) -> str | Unreadable:
    if isinstance(value, bytes):
        from lenient_core.text.decoding import NotTextError, decode

        try:
            return decode(value).text
        except NotTextError as error:
            return Unreadable(str(error))
    if isinstance(value, str):
        return value
    return Unreadable(f"`{column}` is {'null or missing' if value is None else 'not a string'}")


def kept_as(name: str, columns: Collection[str], keys: Collection[str]) -> str:
    """One of the input's `columns` makes way for one of the record's `keys`."""
    if name in keys:
        while name in keys or name in columns:
            name = f"input_{name}"
    return name
