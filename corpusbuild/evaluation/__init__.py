"""BLEU, significance, and each stage's measures against gold."""
