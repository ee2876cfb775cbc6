"""From comparable documents to a tested machine translation corpus."""

__version__ = "0.2.0"
