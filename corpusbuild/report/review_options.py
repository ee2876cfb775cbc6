"""Options of `review`."""

from dataclasses import dataclass
from pathlib import Path

from corpusbuild.core.options import SeedOptions, option
from corpusbuild.formats.bitexts.options import BitextInput


@dataclass(frozen=True, kw_only=True)
class ReviewOptions(BitextInput, SeedOptions):
    """The sample on the review page."""

    sample_size: int = option(200, "Pairs on the page.", minimum=1, maximum=5000)
    judgements: tuple[Path, ...] = option((), "Earlier judgements, to show on the page.")
