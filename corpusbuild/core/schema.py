"""Explicit JSON schemas of result dataclasses, so that renaming a field changes no stored key."""

import dataclasses
from collections.abc import Callable
from typing import Any

lazy import pydantic


def declare_schema[T](keys: str) -> Callable[[type[T]], type[T]]:
    """Class decorator: `keys` lists the stored key of each field, in field order.

    The keys are separated by whitespace. A key never changes. A field that is added later needs a
    default, so that earlier files still load.
    """

    def attach_schema(cls: Any) -> Any:
        names = [field.name for field in dataclasses.fields(cls)]
        cls.__stored_keys__ = dict(zip(names, keys.split(), strict=True))
        cls.__pydantic_config__ = {"alias_generator": cls.__stored_keys__.__getitem__}
        return cls

    return attach_schema


def encode_record(value: Any) -> Any:
    """Convert `value` to JSON data. Every dataclass in it must have a declared schema."""
    if dataclasses.is_dataclass(value):
        keys = vars(type(value))["__stored_keys__"]
        return {key: encode_record(getattr(value, name)) for name, key in keys.items()}
    if isinstance(value, dict):
        return {key: encode_record(item) for key, item in value.items()}
    return list(map(encode_record, value)) if isinstance(value, list | tuple) else value


def decode_record[T](record_type: type[T], data: Any) -> T:
    """Validate the JSON `data` of `encode_record` and rebuild the `record_type` instance."""
    return pydantic.TypeAdapter(record_type).validate_python(data)
