"""The self-trained, cross-fitted sentence-pair classifier that filtering and mining share."""
