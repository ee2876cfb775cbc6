"""Readers and writers of bilingual dictionaries and wordnets."""
