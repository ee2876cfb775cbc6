"""Phrase extraction and scoring from a suffix array."""
