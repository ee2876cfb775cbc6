import pytest

from corpusbuild.evaluation.beads import score_beads
from tests.alignment.synthetic_bitext import (
    SyntheticBitext,
)


@pytest.fixture
def bitext():
    return SyntheticBitext()


@pytest.fixture(scope="session")
def compute_f1():
    return lambda gold, beads: score_beads(zip(gold, beads, strict=True)).strict.f1
