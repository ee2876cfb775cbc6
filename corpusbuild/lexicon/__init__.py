"""Dictionaries, and word translation tables learned by EM."""
