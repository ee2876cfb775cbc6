"""Use word classes, and see which words are alike."""
