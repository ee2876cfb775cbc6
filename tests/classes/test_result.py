import dataclasses

import pytest
from pydantic import TypeAdapter
from scipy.cluster import hierarchy

from clustering import METHODS
from corpusbuild.classes.options import ClassOptions
from corpusbuild.classes.result import ClassResult
from corpusbuild.classes.stage import cluster
from corpusbuild.evaluation.classes import evaluate_classes


@pytest.mark.parametrize("min_count", [1, 7, 100])
@pytest.mark.parametrize("method", METHODS)
def test_class_result_holds_every_class_and_monotonic_dendrogram(directory, method, min_count):
    result = cluster("text", "out", ClassOptions(classes=4, method=method, min_count=min_count))
    adapter = TypeAdapter(ClassResult)
    assert adapter.validate_json(adapter.dump_json(result)) == result
    assert sum(entry.tokens for entry in result.classes) == result.tokens == 72
    assert sum(len(entry.words) for entry in result.classes) == result.types == 9
    assert result.perplexity == evaluate_classes("out", "text").perplexity
    assert len(result.dendrogram) == len(result.classes) - 1
    if result.dendrogram:
        linkage = [[*map(float, dataclasses.astuple(merge)), 2.0] for merge in result.dendrogram]
        assert hierarchy.is_monotonic(linkage)  # which also checks that it is a tree


def test_class_result_shows_words_without_moses_escapes(directory):
    (directory / "text").write_text("&quot; a &amp; b &quot;\n")
    result = cluster("text", "out", ClassOptions(classes=2))
    assert {word for entry in result.classes for word in entry.words} == {'"', "&", "a", "b"}
    assert "&quot;\t" in (directory / "out").read_text()
