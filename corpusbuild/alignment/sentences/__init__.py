"""Sentence alignment and mining."""
