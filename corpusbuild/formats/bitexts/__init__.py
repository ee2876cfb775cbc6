"""Readers and writers of bitexts."""
