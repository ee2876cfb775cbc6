from pathlib import Path

import pytest

from corpusbuild.core.errors import OptionError
from corpusbuild.experiment.options import CrossvalOptions, resolve_vary_paths
from tests.experiment.helpers import LANGS


@pytest.mark.parametrize(
    ("entries", "name", "expected"),
    [
        (["classes=50,200"], "classes", [50, 200]),
        (["classes=50", "200"], "classes", [50, 200]),  # as the command line splits it
        (["--tokenizer = auto, none"], "tokenizer", ["auto", "none"]),
        (["min-score=none,0.5"], "min_score", [None, 0.5]),
        (["match_numbers=no,true"], "match_numbers", [False, True]),
        (["rules=none,markup"], "rules", [(), ("markup",)]),
        (["mono=none,news.ms"], "mono", [(), (Path("news.ms"),)]),
    ],
)
def test_vary_parses_values_by_option_type(entries, name, expected):
    variants = CrossvalOptions(vary=tuple(entries)).list_variants()
    assert [getattr(options, name) for _, options in variants] == expected


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("classes", "takes KEY=V,V"),
        ("classes=50", "two or more different"),
        ("classes=50,50", "two or more different"),
        ("classes=50,many", "classes=many: the value should be a valid integer"),
        ("classes=50,1", "--classes must be at least 2"),
        ("tokeniser=auto,none", "did you mean tokenizer"),
        ("folds=2,3", "cannot vary folds"),
    ],
)
def test_vary_rejects_invalid_entry(entry, message):
    with pytest.raises(OptionError, match=message):
        CrossvalOptions(vary=(entry,))


def test_varied_files_are_resolved_and_tracked_as_inputs():
    vary = resolve_vary_paths(["mono=none,a.ms", "beam=1,2"], Path("data").joinpath)
    assert CrossvalOptions(vary=vary).input_files(LANGS) == [Path("data/a.ms")]
