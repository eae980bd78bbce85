"""The published JSON Schema, which is also the one source of the record's fields and their Arrow types."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

SCHEMA = Path(__file__).with_name("schema.json")


@cache
def _definitions() -> dict[str, Any]:
    definitions: dict[str, Any] = json.loads(SCHEMA.read_bytes())["$defs"]
    return definitions


def _resolved(schema: Mapping[str, Any]) -> Mapping[str, Any]:
    return _resolved(_definitions()[schema["$ref"].rpartition("/")[2]]) if "$ref" in schema else schema


def blank(field: str) -> list[Any] | None:
    """The value of a field that could not be worked out."""
    return [] if _resolved(_definitions()["record"]["properties"][field])["type"] == "array" else None


def _pyarrow() -> Any:
    try:
        import pyarrow as pa
    except ImportError:
        raise ImportError("Arrow needs pyarrow, which `pip install '.[data]'` installs in a clone") from None
    return pa


def as_arrays(record: Mapping[str, Any]) -> dict[str, Any]:
    return {one.name: _pyarrow().array([record[one.name]], one.type) for one in arrow_schema(list(record))}


def arrow_schema(fields: Sequence[str]) -> Any:
    """For a record with these fields. Each of its `blocks` has the others."""
    pa = _pyarrow()
    scalars = {"string": pa.string(), "integer": pa.int32(), "number": pa.float64(), "boolean": pa.bool_()}

    def converted(schema: Mapping[str, Any]) -> Any:
        schema = _resolved(schema)
        kind = schema["type"] if isinstance(schema["type"], str) else schema["type"][0]
        if kind == "object":
            return pa.struct({name: converted(part) for name, part in schema["properties"].items()})
        return pa.list_(converted(schema["items"])) if kind == "array" else scalars[kind]

    properties = _definitions()["record"]["properties"]
    types = {field: converted(properties[field]) for field in fields if field != "blocks"}
    return pa.schema(types | ({"blocks": pa.list_(pa.struct(types))} if "blocks" in fields else {}))
