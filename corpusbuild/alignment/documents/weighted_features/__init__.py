"""`--method features`: four weighted scores for English with Malay (Nasharuddin et al.)."""
