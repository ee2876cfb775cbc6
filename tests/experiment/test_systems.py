from pathlib import Path

import pytest

from corpusbuild.core.errors import OptionError
from corpusbuild.experiment.options import CrossvalOptions
from corpusbuild.experiment.systems import plan_systems
from tests.experiment.helpers import LANGS


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "exchange ewsb ewsb-exchange random"),
        ({"compare": ("none",)}, "none"),
        ({"extra": (Path("new.tsv"),)}, "without-extra with-extra"),
        ({"learning_curve": True}, "size=100% size=50% size=25% size=12.5%"),
        ({"vary": ("method=random,ewsb",)}, "random ewsb"),
        ({"vary": ("mono=none,a/x.ms,b/x.ms",)}, "mono=none mono=x-ms mono=x-ms-2"),
        (
            {"vary": ("max-ratio=1.5,3",), "compare": ("none", "ewsb")},
            "none+max-ratio=1.5 none+max-ratio=3 ewsb+max-ratio=1.5 ewsb+max-ratio=3",
        ),
    ],
)
def test_plan_systems_names_columns_by_what_varies(options, expected):
    assert [s.name for s in plan_systems(CrossvalOptions(**options), LANGS)] == expected.split()


def test_plan_systems_rejects_too_many_systems():
    options = CrossvalOptions(vary=("beam=1,2,3,4,5,6", "seed=1,2,3,4,5"), learning_curve=True)
    with pytest.raises(OptionError, match="120 systems"):
        plan_systems(options, LANGS)
