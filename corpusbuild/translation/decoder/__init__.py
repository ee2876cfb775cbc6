"""The phrase-based stack decoder and n-best extraction."""
