"""Generated translations with shared names and numbers, for the classifier and for mining."""

import numpy as np

from tests.alignment.synthetic_bitext import SyntheticBitext


def generate_pairs(count, seed=1, anchor_rate=0.5):
    """Return distinct pairs. A fraction `anchor_rate` of them share a name and a number."""
    bitext, pairs = SyntheticBitext(seed), []
    for source, target in bitext.generate_pairs(count):
        if bitext.random.random() < anchor_rate:
            name = "".join(bitext.random.choices("abdeiklmnoprstu", k=7)).capitalize()
            anchor = f" {name} {bitext.random.randint(100, 9999)}."
            source, target = source[:-1] + anchor, target[:-1] + anchor
        pairs.append((source, target))
    return pairs


def split_sides(pairs):
    return [source for source, _ in pairs], [target for _, target in pairs]


def misalign(pairs):
    return [(pairs[index - 1][0], target) for index, (_, target) in enumerate(pairs)]


class PairEncoder:
    """Gives both sentences of each of `pairs` nearly the same random vector."""

    def __init__(self, pairs):
        random = np.random.default_rng(1)
        self.vectors = {}
        for pair in pairs:
            meaning = random.normal(size=32)
            self.vectors |= {text: meaning + random.normal(0, 0.3, 32) for text in pair}

    def encode(self, texts):
        return [self.vectors[text] for text in texts]
