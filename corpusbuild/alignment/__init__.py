"""Alignment of documents, sentences and words."""
