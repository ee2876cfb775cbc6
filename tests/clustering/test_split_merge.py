from clustering import cluster_sentences
from clustering.counts import count_sentences
from clustering.hyperparameters import ClusteringHyperparameters
from clustering.methods import cluster_counts
from clustering.settings import ClusteringSettings


def test_split_merge_rounds_lower_perplexity(zipf_sentences):
    none, several = (cluster_sentences(zipf_sentences, 7, "exchange", rounds=n) for n in (0, 8))
    assert several.perplexity < none.perplexity


def test_annealing_lowers_perplexity(shared):
    lines = (shared / "data/words/xlwa-en-es/corpus.es").read_text("utf-8").splitlines()
    counts, settings = count_sentences(lines), ClusteringSettings()
    ablation = ClusteringHyperparameters(annealing_budget=0)
    without = cluster_counts(counts, settings, hyperparameters=ablation)
    assert cluster_counts(counts, settings).perplexity < without.perplexity
