"""Generated bitexts and array builders for the tests of sentence scoring and alignment."""

import random

import numpy as np

from corpusbuild.alignment.scoring.beads import Beads, build_cells
from corpusbuild.alignment.scoring.corpus import encode_side
from corpusbuild.alignment.scoring.seed_lexicon import build_stemmed_corpus
from corpusbuild.alignment.sentences.hyperparameters import SentenceHyperparameters
from corpusbuild.core.records import Bead

HPARAMS = SentenceHyperparameters()
WORDS = 1500


class SyntheticBitext:
    """Generates two invented languages with disjoint alphabets and word-for-word translation."""

    def __init__(self, seed=1):
        self.random = random.Random(seed)
        self.weights = [sum(1 / (k + 3) for k in range(n + 1)) for n in range(WORDS)]
        self.source = self._generate_words("abdefgiklmnoprstu")
        self.target = self._generate_words("աբգդեզէըթժիլխծկհձ")

    def _generate_words(self, letters):
        words = {}
        while len(words) < WORDS:
            words["".join(self.random.choices(letters, k=self.random.randint(3, 5)))] = None
        return list(words)

    def generate_pair(self):
        size = self.random.randint(4, 25)
        words = self.random.choices(range(WORDS), cum_weights=self.weights, k=size)
        return tuple(
            " ".join(side[word] for word in words).capitalize() + "."
            for side in (self.source, self.target)
        )

    def generate_pairs(self, count):
        return [self.generate_pair() for _ in range(count)]

    def generate_document(self, shapes):
        """Return the two sides, one paragraph each, and the gold beads of `shapes`."""
        sides, gold = ([], []), []
        for shape in shapes:
            pairs, indices = self.generate_pairs(max(shape)), []
            for side_index, (side, count) in enumerate(zip(sides, shape, strict=True)):
                words = " ".join(pair[side_index][:-1] for pair in pairs).split()
                bounds = [len(words) * part // max(count, 1) for part in range(count + 1)]
                indices.append(tuple(range(len(side), len(side) + count)))
                side += [" ".join(words[bounds[k] : bounds[k + 1]]) + "." for k in range(count)]
            gold.append(Bead(*indices))
        return ([sides[0]], [sides[1]]), gold

    def generate_noisy(self, count):
        shapes = [(1, 1), (1, 2), (2, 1), (1, 0), (0, 1)]
        return self.generate_document(self.random.choices(shapes, [20, 1, 1, 1, 1], k=count))


def build_corpus(pairs):
    return build_stemmed_corpus(
        *(encode_side([[side]]) for side in zip(*pairs, strict=True)), (), HPARAMS
    )


def build_diagonal(count):
    return Beads(np.arange(count), np.arange(count), np.zeros(count, int), np.ones(count))


def build_full_band(rows, columns):
    return build_cells(np.zeros(rows, int), np.full(rows, columns))


def fits_document(cells, shapes):
    """Which beads end inside the document."""
    rows, columns = cells.rows[:, None] + shapes[:, 0], cells.columns[:, None] + shapes[:, 1]
    return (rows <= cells.rows.max()) & (columns <= cells.columns.max())
