"""The exception that this package raises for invalid input."""


class ClusteringError(ValueError):
    """A text, a class file or a setting is invalid."""
