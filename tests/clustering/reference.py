import math
from collections import Counter, defaultdict

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform


def compute_reference_lin(sentences, words, context_words):
    information = defaultdict(dict)
    for offset in -2, -1, 1, 2:
        pairs = Counter()
        for padded in (["", *sentence, ""] for sentence in sentences):
            indices = (i for i in range(len(padded)) if 0 <= i + offset < len(padded))
            pairs.update((padded[i], padded[i + offset]) for i in indices)
        of_word, of_context = Counter(), Counter()
        for (word, context), n in pairs.items():
            of_word[word] += n
            of_context[context] += n
        total = pairs.total()
        for (word, context), n in pairs.items():
            pmi = math.log(n * total / of_word[word] / of_context[context])
            if pmi > 0 and context in context_words:
                information[word][offset, context] = pmi

    def compute_lin(a, b):
        shared = sum(a[context] + b[context] for context in a.keys() & b.keys())
        return shared and shared / (sum(a.values()) + sum(b.values()))

    return np.array([[compute_lin(information[a], information[b]) for b in words] for a in words])


def is_same_partition(a, b):
    return len(set(zip(a, b, strict=True))) == len(set(a)) == len(set(b))


def compute_scipy_linkage(similarity):
    return hierarchy.linkage(squareform(1 - similarity, checks=False), "average")
