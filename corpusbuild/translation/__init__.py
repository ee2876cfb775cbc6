"""Phrase-based statistical machine translation: training, decoding and tuning."""
