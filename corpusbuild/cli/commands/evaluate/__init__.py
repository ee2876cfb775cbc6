"""Score a stage's output against known answers."""
