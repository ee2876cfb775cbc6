"""Word classes from tokenised text. Importing this loads neither NumPy nor Numba."""

from clustering.api import cluster_file, cluster_sentences
from clustering.errors import ClusteringError
from clustering.settings import METHODS
lazy from clustering.methods import WordClasses

__all__ = ["METHODS", "ClusteringError", "WordClasses", "cluster_file", "cluster_sentences"]
