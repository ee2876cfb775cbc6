"""Bitext mining: translations among unordered sentences, by retrieval and self-training."""
