"""A stochastic edit transducer (Ristad and Yianilos, 1998) that generates a transliteration.

Strings are rows of a uint8 matrix: letters from 1 to 26, padded with 0. `weights[a, b]` is the
log probability of writing letter `a` as `b`, where 0 stands for deletion or insertion.
"""

import numpy as np

from corpusbuild.numeric.jit import Floats, Ints, kernel

MAX_LETTERS = 18
_MIN_PREFIX_SCORE = -5.0  # a comparison is abandoned below this log-likelihood ratio


@kernel
def align_strings(
    names: Ints,
    units: Ints,
    background: Floats,
    weights: Floats,
    suffix_log_probability: float,
    name_rows: Ints,
    unit_rows: Ints,
    posteriors: Floats,
    counts: Floats,
) -> Floats:
    """Return the Viterbi log-likelihood ratio of each pair (`name_rows[i]`, `unit_rows[i]`).

    The name generates the whole unit, or a prefix of it at `suffix_log_probability`. `background`
    holds each unit letter's log probability under the null model. If `posteriors` is not empty,
    each pair adds its posterior to the `counts` of its edit operations.
    """
    ratios = np.full(len(name_rows), -np.inf, np.float32)
    table = np.zeros((MAX_LETTERS + 1, MAX_LETTERS + 1), np.float32)
    for pair in range(len(name_rows)):
        name, unit, null = (
            names[name_rows[pair]],
            units[unit_rows[pair]],
            background[unit_rows[pair]],
        )
        width = 0
        while width < MAX_LETTERS and unit[width]:
            table[0, width + 1] = table[0, width] + weights[0, unit[width]] - null[width]
            width += 1
        i, best = 0, np.float32(0)
        while i < MAX_LETTERS and name[i] and best > _MIN_PREFIX_SCORE:
            letter = name[i]
            best = score = table[i + 1, 0] = table[i, 0] + weights[letter, 0]
            for j in range(width):
                written = max(table[i, j] + weights[letter, unit[j]], score + weights[0, unit[j]])
                score = max(written - null[j], table[i, j + 1] + weights[letter, 0])
                table[i + 1, j + 1] = score
                best = max(best, score)
            i += 1
        if best <= _MIN_PREFIX_SCORE:
            continue
        j = width
        ratios[pair] = table[i, width]
        for stop in range(width):
            if table[i, stop] + suffix_log_probability > ratios[pair]:
                j, ratios[pair] = stop, table[i, stop] + suffix_log_probability
        while len(posteriors) and (i or j):
            a, b = name[i - 1] if i else 0, unit[j - 1] if j else 0
            deleted = table[i - 1, j] + weights[a, 0] if i else -np.inf
            inserted = table[i, j - 1] + weights[0, b] - null[j - 1] if j else -np.inf
            replaced = table[i - 1, j - 1] + weights[a, b] - null[j - 1] if i and j else -np.inf
            if deleted > max(inserted, replaced):
                b = 0
            elif inserted > replaced:
                a = 0
            counts[a, b] += posteriors[pair]
            i, j = i - (a > 0), j - (b > 0)
    return ratios
