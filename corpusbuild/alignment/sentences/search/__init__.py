"""Search for the best sentence alignment under given scores."""
