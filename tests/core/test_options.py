from dataclasses import dataclass
from typing import Literal

import pytest

from corpusbuild.core.errors import OptionError
from corpusbuild.core.options import Options, option


@dataclass(frozen=True, kw_only=True)
class LevelOptions(Options):
    min_level: Literal["highly", "weakly"] | None = option(None, "")


def test_optional_literal_rejects_other_values():
    assert LevelOptions(min_level="highly").min_level == "highly"
    with pytest.raises(OptionError, match="--min-level cannot be 'high'; choose from highly"):
        LevelOptions(min_level="high")
