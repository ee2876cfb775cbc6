import json
import random

import pytest

from corpusbuild.export.stats import describe

LANGS = ["en", "ms"]


def generate_translations(count, seed=1):
    """Pairs whose sides have about the same length and nothing else in common."""
    rng = random.Random(seed)
    lengths = [rng.randint(2, 40) for _ in range(count)]
    return ["word " * n for n in lengths], [
        "katanya " * round(n * rng.uniform(0.85, 1.15)) for n in lengths
    ]


def test_stats_counts_tokens_duplicates_and_copies(cli, bitext):
    pairs = [("Red boat.", "Bot merah."), ("Red boat.", "Bot merah."), ("Ana", "Ana"), ("a\tb", "")]
    stats = json.loads(cli("stats", *bitext(pairs), "--langs", *LANGS, "--json").out)
    assert stats["source"] == {
        "language": "en",
        "lines": 4,
        "empty": 0,
        "characters": 24,
        "tokens": 9,
        "vocabulary": 6,
        "seen_once": 3,
        "median_length": 2,
        "longest": 3,
    }
    counts = [stats[key] for key in ("pairs", "duplicates", "copies", "control_characters")]
    assert (counts, stats["target"]["empty"], stats["length_ratio"]["median"]) == (
        [4, 1, 1, 1],
        1,
        1,
    )


@pytest.mark.parametrize("count", [1, 3, 2000])
def test_describe_reports_no_offset_for_aligned_or_unrelated_sides(bitext, count):
    sources, targets = generate_translations(count)
    for others in (targets, generate_translations(count, seed=2)[1], [""] * count):
        assert describe(bitext(zip(sources, others, strict=True)), LANGS).slips == ()


def test_describe_finds_direction_and_extent_of_offsets(bitext):
    sources, targets = generate_translations(1000)
    del targets[700:702], sources[300]
    sources = sources[: len(targets)]
    slips = describe(bitext(zip(sources, targets, strict=True)), LANGS).slips
    assert [offset.offset for offset in slips] == [1, -1]
    assert [offset.line for offset in slips] == pytest.approx([301, 701], abs=3)
    assert slips[0].last_line == pytest.approx(700, abs=5)


def test_stats_describes_then_rejects_unequal_files(cli, bitext):
    sources, targets = generate_translations(200)
    paths = bitext(zip(sources, targets, strict=True))
    paths[1].write_text("\n".join([*targets[:80], "", *targets[80:]]))
    outcome = cli("stats", *paths, "--langs", *LANGS, "-q")
    assert outcome.code == 1
    assert "slip apart at line 81 of in.src" in outcome.out
    assert "has 200" in outcome.err
    assert "has 201" in outcome.err
