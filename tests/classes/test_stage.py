import dataclasses
import json
import subprocess
import sys

from corpusbuild.classes.options import ClassOptions
from corpusbuild.classes.stage import cluster
from corpusbuild.evaluation.classes import evaluate_classes


def test_cluster_writes_class_file_and_summary(cli, directory):
    outcome = cli("cluster", "text", "-o", "out", "--classes", 3)
    assert (directory / "out").read_bytes() == (directory / "classes").read_bytes()
    assert "33.3%        3  éva omar lin" in outcome.err
    assert outcome.err.endswith("perplexity 2.2\n")
    assert (outcome.code, outcome.out) == (0, "")


def test_cluster_beats_mkcls_on_indonesian_news(tmp_path, shared):
    text, tags = (shared / "data/tagged/id-news" / name for name in ("text.txt", "tags.txt"))
    classes = tmp_path / "classes"
    cluster(text, classes, ClassOptions(method="ewsb"))
    ewsb_scores = evaluate_classes(classes, text, tags)
    assert ewsb_scores.many_to_one >= 0.62
    assert ewsb_scores.largest_class <= 0.3

    result = cluster(text, classes)
    assert len(json.dumps(dataclasses.asdict(result))) < 600_000
    scores = evaluate_classes(classes, text, tags)
    assert scores.perplexity <= 337.6  # mkcls -n2
    assert scores.many_to_one >= 0.77
    scorer = [sys.executable, shared / "tools/score_classes.py", text, classes, tags]
    assert json.loads(subprocess.check_output(scorer)).items() <= dataclasses.asdict(scores).items()
