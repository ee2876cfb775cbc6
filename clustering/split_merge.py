"""The exchange algorithm with split-merge rounds and simulated annealing, to escape local optima.

Moving single words soon reaches an optimum where one class holds two categories while another
category has two classes. Each round therefore splits most classes, runs the exchange algorithm on
the larger class count, and merges the pairs of minimum likelihood loss.
"""

from collections.abc import Callable

import numpy as np

from clustering.arrays import Ints
from clustering.class_bigram_model import ClassBigramModel, pad_width
from clustering.exchange import AS_FIRST, TYPES
from clustering.hyperparameters import ClusteringHyperparameters
from clustering.settings import FIRST_CLASS

_NOISE_SIZE = 2**12


class SplitMergeSearch:
    """Optimises the classes of `model`. Words in the classes below `FIRST_CLASS` stay there."""

    def __init__(
        self,
        model: ClassBigramModel,
        frequency: Ints,
        seed: int,
        hyperparameters: ClusteringHyperparameters,
    ):
        self.model, self.frequency, self.hyperparameters = model, frequency, hyperparameters
        self.word_ids = np.flatnonzero(model.class_ids >= FIRST_CLASS).astype(np.int32)
        self.min_margins = hyperparameters.revisit_margin * np.sqrt(frequency[self.word_ids])
        self.rng = np.random.default_rng(seed)

    def run(self, round_count: int, on_round: Callable[[], None]) -> Ints:
        """Return the class of each word id after the best of `round_count` rounds."""
        self.run_exchange()
        for _ in range(round_count):
            self._try_step(self._run_round)
            on_round()
        self.run_exchange()
        return self.model.class_ids

    def run_annealing(self, round_count: int) -> Ints:
        """Continue `run` by annealing, within a budget that a very large text exceeds."""
        hyperparameters, model = self.hyperparameters, self.model
        bigram_types = len(model.successors.columns)
        sweep_budget = hyperparameters.annealing_budget // (bigram_types * model.table.shape[1])
        sweep_count = min(sweep_budget, hyperparameters.annealing_sweeps)
        if sweep_count < hyperparameters.min_annealing_sweeps:
            return model.class_ids
        # Repetitive text has deeper local optima, since its words have larger counts.
        mean_count = round(self.frequency.sum() / bigram_types)
        cycle_count = np.clip(mean_count, *hyperparameters.annealing_cycle_range)
        cycle_count = min(cycle_count, max(sweep_budget // hyperparameters.sweeps_per_cycle, 1))
        for cycle in range(cycle_count):
            for _ in range(round_count if cycle else 0):
                self._try_step(self._run_round)
            self._try_step(lambda: self._anneal(sweep_count))
        return model.class_ids

    def _try_step(self, step: Callable[[], None]) -> None:
        """Run `step`, and undo it unless it raises the objective."""
        class_ids, objective = self.model.class_ids.copy(), self.model.compute_objective()
        step()
        if self.model.compute_objective() <= objective:
            self.model.set_classes(class_ids)

    def _run_round(self) -> None:
        class_end = self.model.class_end
        self.split_classes()
        self.run_exchange()
        self.run_exchange()
        self.model.merge_classes(class_end)
        self.run_exchange()

    def _anneal(self, sweep_count: int) -> None:
        """Run Gibbs sampling at a falling temperature. A frequent word's gains are larger."""
        hyperparameters = self.hyperparameters
        scales = (self.frequency**hyperparameters.temperature_exponent).astype(np.float32)
        for temperature in np.linspace(*hyperparameters.temperature_range, sweep_count).tolist():
            noise = self.rng.gumbel(size=self.model.table.shape[1] + _NOISE_SIZE)
            self.model.sweep(self.word_ids, temperature * scales, noise.astype(np.float32))
        self.run_exchange()

    def run_exchange(self) -> None:
        """Sweep over every word, then again over those with a low margin."""
        self.model.sweep(self.word_ids)
        for _ in range(self.hyperparameters.revisit_count):
            self.model.sweep(self.word_ids[self.model.margins[self.word_ids] < self.min_margins])

    def split_classes(self) -> None:
        """Bisect classes at random, sampling them in proportion to their token counts."""
        class_ids, end, marginals = self.model.class_ids, self.model.class_end, self.model.marginals
        heads = self._find_class_heads(self.word_ids)[FIRST_CLASS:]
        divisible = np.flatnonzero(marginals[TYPES, FIRST_CLASS:end] > 1)
        if not len(divisible):
            return
        # The head word's tokens are not counted: a class that it dominates has little to split.
        tail_counts = marginals[AS_FIRST, FIRST_CLASS:end] - self.frequency[heads]
        weights = np.maximum(tail_counts[divisible], 1)
        split_count = int(self.hyperparameters.split_fraction * len(heads))
        split_count = pad_width(end + min(split_count, self.hyperparameters.max_splits)) - end
        selected = FIRST_CLASS + self.rng.choice(
            divisible, min(split_count, len(divisible)), replace=False, p=weights / weights.sum()
        )
        new_ids = np.arange(end)
        new_ids[selected] = end + np.arange(len(selected))
        is_moved = self.rng.random(len(class_ids)) < 0.5
        # The two most frequent words are separated, so that neither half is empty.
        is_moved[heads] = False
        is_moved[self._find_class_heads(np.setdiff1d(self.word_ids, heads, True))[selected]] = True
        self.model.set_classes(np.where(is_moved, new_ids[class_ids], class_ids))

    def _find_class_heads(self, word_ids: Ints) -> Ints:
        """Return the most frequent of `word_ids` in each class: (class_end,)."""
        heads = np.full(self.model.class_end, len(self.model.class_ids), np.int32)
        np.minimum.at(heads, self.model.class_ids[word_ids], word_ids)
        return heads
