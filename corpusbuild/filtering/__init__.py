"""Sentence-pair filters, deduplication and dataset splits."""
