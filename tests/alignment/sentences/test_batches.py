import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusbuild.alignment.sentences import batches
from corpusbuild.alignment.sentences.options import SentenceOptions
from corpusbuild.alignment.sentences.stage import align_sentences
from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.numeric import shards


@given(st.lists(st.integers(0, 30_000_000), max_size=30))
def test_plan_batches_partitions_pairs_in_order(sizes):
    plan = batches.plan_batches(np.array(sizes, int))
    assert [index for batch in plan for index in range(len(sizes))[batch]] == list(
        range(len(sizes))
    )
    for batch in plan:
        assert sum(sizes[batch]) <= batches.MAX_BATCH_CHARACTERS + max(sizes, default=0)


@pytest.fixture
def run_in_batches(bitext, tmp_path, monkeypatch):
    """Align 60 document pairs in four batches from memory-mapped files, and return all outputs."""
    monkeypatch.setattr(batches, "MAX_BATCH_CHARACTERS", 40_000)
    monkeypatch.setattr(shards, "MAX_IN_MEMORY_BYTES", 1000)
    documents = [bitext.generate_noisy(15)[0] for _ in range(60)]
    for side, step in enumerate((1, -1)):
        records = [{"id": n, "text": "\n".join(d[side][0])} for n, d in enumerate(documents)]
        (tmp_path / f"{side}.jsonl").write_text("\n".join(map(json.dumps, records[::step])))

    def run(workers):
        paths = {
            name: tmp_path / f"{name}.tsv"
            for name in ("output", "save_lexicon", "omissions", "dropped")
        }
        inputs = tmp_path / "0.jsonl", tmp_path / "1.jsonl", ("en", "hy")
        result = align_sentences(
            *inputs, options=SentenceOptions(presplit=True), workers=workers, **paths
        )
        return result, [path.read_text("utf-8") for path in paths.values()]

    return run


def test_batches_add_up_and_leave_no_shards(run_in_batches, tmp_path):
    (tmp_path / "shards").mkdir()
    result, texts = run_in_batches(Workers(1, temporary_directory=tmp_path / "shards"))
    bitext_rows, lexicon_rows, omissions, dropped = (text.splitlines() for text in texts)
    assert result.documents == 60 and len(result.sample) > 50
    assert result.pairs == len(bitext_rows) - 1 > 750
    assert result.omission_count == len(omissions) - 1
    assert sum(result.dropped.values()) == len(dropped) - 1
    assert result.parameters.lexicon_entries == len(lexicon_rows) - 2  # version and header
    assert not list((tmp_path / "shards").iterdir())


def test_output_is_the_same_on_dask(run_in_batches):
    distributed = pytest.importorskip("distributed")
    with (
        distributed.LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster,
        Workers(2, cluster.scheduler_address) as workers,
    ):
        assert run_in_batches(workers) == run_in_batches(SERIAL)
