"""Options are declared once, as dataclass fields.

The command line, the recipe checker and `init` all read these declarations, so an option has the
same name, default and meaning everywhere. Modules that declare options import nothing heavy.
"""

import annotationlib
import dataclasses
import numbers
import typing
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from corpusbuild.core.errors import OptionError

TokenizerName = Literal["auto", "moses", "sentencepiece", "none"]


def option[T](
    default: T,
    help: str,
    *,
    minimum: float | None = None,
    maximum: float | None = None,
    metavar: str | None = None,
) -> T:
    """Declare a field of an `Options` class."""
    metadata = {"help": help, "minimum": minimum, "maximum": maximum, "metavar": metavar}
    return dataclasses.field(default=default, metadata=metadata)


def format_flag(name: str) -> str:
    """Return the command-line flag of the field `name`."""
    return "--" + name.replace("_", "-")


class OptionSpec(NamedTuple):
    """The type, default, help text and bounds of one option."""

    name: str
    type: Any
    default: Any
    help: str
    minimum: float | None
    maximum: float | None
    metavar: str | None

    @property
    def is_list(self) -> bool:
        return typing.get_origin(self.type) is tuple

    @property
    def item_type(self) -> Any:
        return typing.get_args(self.type)[0] if self.is_list else self.type

    @property
    def choices(self) -> tuple[str, ...]:
        """The values of a `Literal` or `Literal | None` option; empty for any other type."""
        members = self.item_type, *typing.get_args(self.item_type)
        return next((typing.get_args(m) for m in members if typing.get_origin(m) is Literal), ())

    def check(self, value: Any) -> None:
        """Raise `OptionError` unless `value`, or one item of a list option, is valid."""
        if value is None:
            return
        if self.choices and value not in self.choices:
            choices = ", ".join(self.choices)
            raise OptionError(
                f"{format_flag(self.name)} cannot be {value!r}; choose from {choices}"
            )
        is_bounded = self.minimum is not None or self.maximum is not None
        if is_bounded and not isinstance(value, numbers.Real):
            raise OptionError(f"{format_flag(self.name)} takes a number, not {value!r}")
        # Written with `not` so that NaN fails too.
        if self.minimum is not None and not float(value) >= self.minimum:
            raise OptionError(
                f"{format_flag(self.name)} must be at least {self.minimum}, not {value}"
            )
        if self.maximum is not None and not float(value) <= self.maximum:
            raise OptionError(
                f"{format_flag(self.name)} must be at most {self.maximum}, not {value}"
            )


@dataclasses.dataclass(frozen=True, kw_only=True)
class Options:
    """Base of each command's settings.

    A field is a bool, int, float, str, Path or Literal, one of those or None, or a
    `tuple[X, ...]` of them. A Path field names an input, whose content a recipe run tracks.
    """

    def __post_init__(self) -> None:
        for spec in self.declarations():
            value = getattr(self, spec.name)
            for item in value if spec.is_list else [value]:
                spec.check(item)

    def to_dict(self) -> dict[str, Any]:
        """Return the values by option name. The names are public, and so never change."""
        return dataclasses.asdict(self)

    @classmethod
    def declarations(cls) -> Iterator[OptionSpec]:
        """Yield the fields, a command's own before those that it inherits."""
        types = typing.get_type_hints(cls)
        depths = {
            name: depth
            for depth, base in reversed(list(enumerate(cls.__mro__)))
            for name in annotationlib.get_annotations(base)
        }
        for field in sorted(dataclasses.fields(cls), key=lambda field: depths.get(field.name, 0)):
            yield OptionSpec(field.name, types[field.name], field.default, **field.metadata)


@dataclasses.dataclass(frozen=True, kw_only=True)
class SeedOptions(Options):
    """Settings of a command that draws random numbers."""

    seed: int = option(1, "Seed of all randomness.", minimum=0, maximum=2**31 - 1)


@dataclasses.dataclass(frozen=True, kw_only=True)
class TextInput(Options):
    """Settings of a command that reads text."""

    encoding: str | None = option(
        None, "Encoding of input that is neither UTF-8 nor marked UTF-16.", metavar="NAME"
    )


@dataclasses.dataclass(frozen=True, kw_only=True)
class LanguageCheckOptions(Options):
    """Settings of a command that takes `--langs` and reads text of both languages."""

    check_languages: bool = option(
        True, "Stop if the sides are clearly swapped, or are both in one language."
    )


@dataclasses.dataclass(frozen=True, kw_only=True)
class CollectionInput(TextInput):
    """Settings of a command that reads collections."""

    fields: tuple[str, ...] = option(
        (),
        "Unusual tag or column names, such as text=isi,title=judul.",
        metavar="FIELD=NAME,...",
    )


@dataclasses.dataclass(frozen=True, kw_only=True)
class TokenizerOptions(TextInput):
    """Settings of a command that tokenises a bitext."""

    tokenizer: TokenizerName = option(
        "auto", "auto suits the language; none uses text that is already tokenised as it is."
    )
