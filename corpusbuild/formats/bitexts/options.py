"""Options of every command that reads a bitext."""

from dataclasses import dataclass
from typing import Literal

from corpusbuild.core.errors import OptionError
from corpusbuild.core.options import LanguageCheckOptions, TextInput, option

InputFormat = Literal[
    "lines", "tsv", "csv", "jsonl", "tmx", "xliff", "po", "xlsx", "ods", "parquet", "fast_align"
]


@dataclass(frozen=True, kw_only=True)
class BitextInput(TextInput, LanguageCheckOptions):
    """How a bitext is read."""

    input_format: InputFormat | None = option(
        None, "Format of the bitext; lines is two line-aligned files. [default: by suffix]"
    )
    columns: tuple[str, ...] = option(
        (),
        "Columns of the source, the target and any score: names, or numbers from 1.",
        metavar="SRC,TGT[,SCORE]",
    )
    header: bool | None = option(
        None, "Whether a table starts with a header. [default: if it names both sides]"
    )

    def __post_init__(self) -> None:
        object.__setattr__(self, "columns", tuple(map(str, self.columns)))
        super().__post_init__()
        if self.columns and not 2 <= len(set(self.columns)) == len(self.columns) <= 3:
            raise OptionError(
                "--columns takes two or three different columns, such as 3,4 or en,ms"
            )
        if "0" in self.columns:
            raise OptionError("--columns counts from 1")
        if self.header is False and not all(map(str.isdecimal, self.columns)):
            raise OptionError("with --no-header, --columns takes numbers, such as 3,4")
