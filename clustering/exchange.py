"""Kernels of the exchange algorithm (Kneser and Ney, 1993) and of Brown's class merging.

With f(n) = n log n, the log likelihood of a class bigram model is, up to a constant,

    sum of f(count of each class bigram) - sum of f(each class's marginal as first and as second).

All counts are in one table with a column for each class. With W columns, its rows are

    c            how often class c precedes the column's class
    W + c        how often class c follows it
    2W + i       the column's AS_FIRST, AS_SECOND and TYPES marginals, then its feature counts

A word adds to a few rows of its class's column. Its gain is the sum over those rows of the row's
weight times f(n + increment) - f(n), computed for all columns in one loop that vectorises.
Indices are cast to unsigned in hot loops, which removes Numba's check for negative ones.
"""

from typing import cast

import numpy as np

from clustering.arrays import Floats, Ints
from clustering.jit import inlined, kernel
from clustering.settings import FIRST_CLASS
from clustering.sparse import CsrRows

AS_FIRST, AS_SECOND, TYPES, FEATURES = range(4)

f32, u32, u64 = np.float32, np.uint32, np.uint64
# Numba compiles a function again for each integer literal and type that it is called with.
i64 = cast(type[int], np.int64)
_SQRT_HALF_BITS = 0x3F3504F3
_MANTISSA_BITS = 23
_NOISE_STRIDE = 7919  # a prime, so that words read different windows of the noise
_MIN_GAIN = 1e-3  # above the rounding error of a gain


@inlined
def _approximate_log(x: np.float32) -> np.float32:
    """Return the natural logarithm to within 2e-5. A call to libm would not vectorise."""
    bits = f32(x).view(np.int32)
    exponent = np.int32(np.int32(bits - _SQRT_HALF_BITS) >> _MANTISSA_BITS)
    m = np.int32(bits - (exponent << _MANTISSA_BITS)).view(f32) - f32(1)
    # A minimax polynomial for log(1 + m), with 1 + m between sqrt(1/2) and sqrt(2).
    tail = f32(0.33734574) + m * (f32(-0.27350282) + m * f32(0.17513261))
    polynomial = m * (f32(0.99991885) + m * (f32(-0.49923333) + m * tail))
    return f32(exponent) * f32(0.69314718) + polynomial


@inlined
def _compute_delta(n: np.float32, increment: np.float32) -> np.float32:
    """Return f(n + increment) - f(n), for increment > 0, to within 0.005 * increment.

    A series around the midpoint avoids cancellation at large n. Its last two coefficients are
    fitted, so that it is accurate at n = 0 too.
    """
    half = f32(0.5) * increment
    midpoint = n + half
    t = half / midpoint
    t2 = t * t
    t4 = t2 * t2 + f32(1e-6)  # keeps its powers from becoming subnormal, which is very slow
    t8 = t4 * t4
    correction = t2 * (f32(1 / 6) + t2 * f32(0.06267036)) + t8 * t8 * f32(0.07751579)
    return increment * (f32(1) + _approximate_log(midpoint) - correction)


@inlined
def _count_neighbors(
    word: int, neighbors: CsrRows, classes: Ints, offset: int, counts: Ints, rows: Ints, size: int
) -> tuple[int, int, int]:
    """Add the `neighbors` of `word` to `counts[offset + class]`, and append new indices to `rows`.

    `size` is the used length of `rows`. Returns its new value, the total count of the neighbours,
    and the count of `word` itself among them, which is not added to `counts`.
    """
    total = self_count = 0
    for i in range(u64(neighbors.starts[word]), u64(neighbors.starts[word + 1])):
        neighbor, count = u32(neighbors.columns[i]), neighbors.values[i]
        total += count
        if neighbor == word:
            self_count = count
        else:
            row = u32(offset + classes[neighbor])
            rows[u64(size)] = row
            size += counts[row] == 0
            counts[row] += count
    return size, total, self_count


@inlined
def _add_word(table: Ints, counts: Ints, rows: Ints, self_count: int, k: int, sign: int) -> None:
    """Add a word's `counts` to class `k`, or with a `sign` of -1 subtract them."""
    width = table.shape[1]
    for i in range(len(rows)):
        row = u32(rows[i])
        change = sign * counts[row]
        table[row, u32(k)] += change
        # Each bigram is also counted in the other class's column.
        if row < width:
            table[u32(width + k), row] += change
        elif row < 2 * width:
            table[u32(k), u32(row - width)] += change
    table[u32(k), u32(k)] += sign * self_count
    table[u32(width + k), u32(k)] += sign * self_count


@inlined
def _compute_gains(
    table: Ints, weights: Floats, counts: Ints, rows: Ints, self_count: int, gains: Floats
) -> None:
    """Set `gains[k]` to the objective's change if a word that is in no class joined class `k`."""
    width = len(gains)
    for k in range(width):
        gains[k] = 0
    for i in range(len(rows)):
        row = u32(rows[i])
        count, weight = f32(counts[row]), weights[row]
        for k in range(width):
            gains[k] += weight * _compute_delta(f32(table[row, k]), count)
    # Predecessors, successors and self-bigrams all add to the one diagonal cell (k, k).
    for i in range(width if self_count else len(rows)):
        k = i if self_count else rows[i]
        if k >= width:
            break
        n, successor_count = f32(table[k, k]), f32(counts[width + k])
        if successor_count or self_count:
            gains[k] += _compute_delta(n + f32(counts[k]), successor_count + f32(self_count))
        if successor_count:
            gains[k] -= _compute_delta(n, successor_count)


@inlined
def _find_best_class(gains: Floats, class_end: int) -> int:
    best, max_gain = FIRST_CLASS, f32(-np.inf)
    for k in range(FIRST_CLASS, class_end):
        if gains[u64(k)] > max_gain:
            best, max_gain = k, gains[u64(k)]
    return best


@kernel
def exchange_words(
    word_ids: Ints,
    predecessors: CsrRows,
    successors: CsrRows,
    features: CsrRows,
    table: Ints,
    weights: Floats,
    class_end: int,
    classes: Ints,
    margins: Floats,
    temperatures: Floats,
    noise: Floats,
) -> None:
    """Move each of `word_ids` to its best class below `class_end`. No class loses its last word.

    `features` has each word's feature counts, and `weights` an entry per row of `table`. `margins`
    receives each word's gain in its old class minus that in the best other one. Unless `noise` is
    empty, it holds Gumbel deviates, more than `table` has columns, and the class is sampled at the
    word's entry of `temperatures` by the Gumbel-max trick.
    """
    width = table.shape[1]
    base = 2 * width  # the first row after the bigrams
    counts, rows = np.zeros(len(table), np.int32), np.zeros(len(table), np.int32)
    gains, zero = np.zeros(width, f32), i64(0)
    for word in word_ids:
        old = i64(classes[word])
        if table[base + TYPES, old] == 1:
            continue
        size, as_second, self_count = _count_neighbors(
            word, predecessors, classes, zero, counts, rows, zero
        )
        size, as_first, _ = _count_neighbors(word, successors, classes, width, counts, rows, size)
        counts[base + AS_FIRST], counts[base + AS_SECOND] = as_first, as_second
        counts[base + TYPES] = 1
        for row in range(base, base + FEATURES):
            rows[size] = row
            size += counts[row] > 0  # a list of bigrams may have a word on one side only
        for i in range(u64(features.starts[word]), u64(features.starts[word + 1])):
            rows[size] = row = base + FEATURES + features.columns[i]
            counts[row] = features.values[i]
            size += 1
        word_rows = rows[:size]

        _add_word(table, counts, word_rows, self_count, old, i64(-1))
        _compute_gains(table, weights, counts, word_rows, self_count, gains)
        if len(noise):
            start, temperature = (
                u64(word * _NOISE_STRIDE % (len(noise) - width)),
                temperatures[word],
            )
            for k in range(width):
                gains[k] += temperature * noise[start + u64(k)]
        old_gain, gains[old] = gains[old], -np.inf
        best = _find_best_class(gains, class_end)
        margins[word] = old_gain - gains[best]
        new = classes[word] = best if margins[word] < -_MIN_GAIN else old
        _add_word(table, counts, word_rows, self_count, new, i64(1))
        for i in range(size):
            counts[u32(rows[i])] = 0


@kernel
def count_class_bigrams(successors: CsrRows, classes: Ints, table: Ints) -> None:
    """Add the count of each class bigram to `table[first, second]`."""
    for word in range(len(classes)):
        first = u32(classes[word])
        for i in range(u64(successors.starts[word]), u64(successors.starts[word + 1])):
            table[first, u32(classes[u32(successors.columns[i])])] += successors.values[i]


@inlined
def _pool_counts(a: np.float32, b: np.float32) -> np.float32:
    """Return f(a + b) - f(a) - f(b)."""
    return _compute_delta(a, b) - _compute_delta(f32(0), b) if b > 0 else f32(0)


@kernel
def add_merge_gains(table: Ints, weights: Floats, k: int, gains: Floats) -> None:
    """Add to `gains[c]` the objective's change if class `k` merged with class `c`."""
    width = len(gains)
    for row in range(len(table)):
        n, weight = f32(table[row, k]), weights[row]
        if n > 0:
            for c in range(width):
                gains[c] += weight * _pool_counts(f32(table[row, c]), n)
    # The four cells within the two classes become one; above they were pooled in pairs, twice.
    for c in range(width):
        kk, kc, ck, cc = f32(table[k, k]), f32(table[k, c]), f32(table[c, k]), f32(table[c, c])
        gains[c] += _pool_counts(cc + ck, kc + kk) - _pool_counts(cc, kc) - _pool_counts(ck, kk)
