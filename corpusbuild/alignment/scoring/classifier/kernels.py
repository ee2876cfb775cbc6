"""Kernels of the pair classifier: token link scores, HMM alignment, and span statistics.

A link's ratio is p(source token, target token | translation) over the product of their unigram
probabilities. `n` and `m` are a pair's source and target lengths.
"""

from typing import NamedTuple

import numpy as np

from corpusbuild.numeric.jit import Bools, Floats, Ints, kernel, unmanaged_kernel
from corpusbuild.numeric.sparse_rows import CsrArrays

MAX_TOKENS = 256  # per sentence
# The columns of `TokenLinks.values`. The last two are the HMM's probability of the link, given
# every other token: for the chain that emits the source, and the chain that emits the target.
LEXICAL_RATIO, SPELLING_RATIO, STRENGTH, SOURCE_PRIOR, TARGET_PRIOR = range(5)

_MIN_RATIO = 1.5
# Log-likelihood ratio of two spellings: per letter of their longest common subsequence, per other
# letter of the shorter key, per excess letter of the longer key, and for different initials.
_MATCH, _MISMATCH, _EXCESS, _INITIAL = 1.75, -1.9, -0.6, -1.5
_COGNATE_PRIOR, _COPY_PRIOR = 0.1, 0.5
# HMM transitions: geometric forward and backward jumps, and a uniform jump.
_FORWARD_JUMP, _BACKWARD_JUMP, _JUMP_DECAY, _UNIFORM_JUMP = 0.33, 0.07, 0.5, 0.2


class TokenArrays(NamedTuple):
    """One side of a batch of pairs: its text, and the attributes of its word ids."""

    words: Ints
    offsets: Ints
    units: Ints
    probabilities: Floats
    keys: Ints
    key_lengths: Ints
    is_alphabetic: Bools


class TokenLinks(NamedTuple):
    """Possible links, by the index of each token in the batch, sorted by source token."""

    source: Ints
    target: Ints
    values: Floats  # (links, 5)


@kernel
def find_links(
    source: TokenArrays,
    target: TokenArrays,
    first_rows: Ints,
    lexicon: CsrArrays,
    target_unit_count: int,
    links: TokenLinks,
) -> int:
    """Write the links of each pair into `links`, and return their number.

    `first_rows[pair]` is the row of `lexicon` at which the pair's fold begins.
    """
    cells = np.empty((7, MAX_TOKENS * MAX_TOKENS), np.float32)
    lexical, spelling, strengths = cells[0], cells[1], cells[2]
    ratios, source_priors, target_priors, work = cells[3], cells[4], cells[5], cells[6]
    heads, successors = np.full(target_unit_count, -1, np.int32), np.empty(MAX_TOKENS, np.int32)
    masks, state = np.zeros(256, np.int64), np.empty(MAX_TOKENS, np.float32)
    count = 0
    for pair in range(len(first_rows)):
        source_start, target_start = source.offsets[pair], target.offsets[pair]
        left = source.words[source_start : source.offsets[pair + 1]]
        right = target.words[target_start : target.offsets[pair + 1]]
        n, m = len(left), len(right)
        for cell in range(n * m):
            lexical[cell] = spelling[cell] = strengths[cell] = 0
        _look_up_units(
            left, right, source, target, first_rows[pair], lexicon, heads, successors, lexical,
            strengths,
        )  # fmt: skip
        _compare_spellings(left, right, source, target, masks, spelling, strengths)
        for cell in range(n * m):
            ratios[cell] = lexical[cell] + spelling[cell]
        _run_forward_backward(ratios, n, m, m, 1, state, work, source_priors)
        _run_forward_backward(ratios, m, n, 1, m, state, work, target_priors)
        for i in range(n):
            for j in range(m):
                cell = i * m + j
                if ratios[cell] > _MIN_RATIO:
                    links.source[count], links.target[count] = source_start + i, target_start + j
                    links.values[count, LEXICAL_RATIO] = lexical[cell]
                    links.values[count, SPELLING_RATIO] = spelling[cell]
                    links.values[count, STRENGTH] = strengths[cell]
                    links.values[count, SOURCE_PRIOR] = source_priors[cell]
                    links.values[count, TARGET_PRIOR] = target_priors[j * n + i]
                    count += 1
    return count


@unmanaged_kernel
def _look_up_units(
    left: Ints,
    right: Ints,
    source: TokenArrays,
    target: TokenArrays,
    first_row: int,
    lexicon: CsrArrays,
    heads: Ints,
    successors: Ints,
    ratios: Floats,
    strengths: Floats,
) -> None:
    """Average the lexicon's ratios over the levels. `heads` chains the positions of each unit."""
    values, columns, offsets = lexicon
    m, level_count = len(right), source.units.shape[1]
    for level in range(level_count):
        for j in range(m):
            unit = target.units[right[j], level]
            successors[j], heads[unit] = heads[unit], j
        for i in range(len(left)):
            row = first_row + source.units[left[i], level]
            for entry in range(np.uint32(offsets[row]), np.uint32(offsets[row + 1])):
                j = heads[np.uint32(columns[entry])]
                while j >= 0:
                    chance = source.probabilities[left[i], level]
                    chance *= target.probabilities[right[j], level]
                    ratios[i * m + j] += values[entry] / np.sqrt(chance) / level_count
                    strengths[i * m + j] += values[entry] / level_count
                    j = successors[j]
        for j in range(m):
            heads[target.units[right[j], level]] = -1


@unmanaged_kernel
def _compare_spellings(
    left: Ints,
    right: Ints,
    source: TokenArrays,
    target: TokenArrays,
    masks: Ints,
    ratios: Floats,
    strengths: Floats,
) -> None:
    """Score each cell by bit-parallel longest common subsequence (Hyyrö, 2004).

    Numbers and marks must be equal. No ratio exceeds the inverse probability of either word.
    """
    m = len(right)
    for i in range(len(left)):
        word = np.uint32(left[i])
        length = source.key_lengths[word]
        for position in range(length):
            masks[source.keys[word, position]] |= 1 << position
        for j in range(m):
            other = np.uint32(right[j])
            other_length = target.key_lengths[other]
            shorter, longer = min(length, other_length), max(length, other_length)
            if shorter == 0 or (shorter < 3 and longer > shorter):
                continue
            bits = -1
            for position in range(np.uint32(other_length)):
                matched = bits & masks[target.keys[other, position]]
                bits = (bits + matched) | (bits - matched)
            common = _count_bits(~bits & 0xFFFF)
            evidence = _MATCH * common + _MISMATCH * (shorter - common)
            evidence += _EXCESS * (longer - shorter)
            evidence += _INITIAL * (source.keys[word, 0] != target.keys[other, 0])
            is_alphabetic = source.is_alphabetic[word] and target.is_alphabetic[other]
            if common == longer or (is_alphabetic and evidence > 3):
                chance = max(source.probabilities[word, 0], target.probabilities[other, 0])
                strength = _COPY_PRIOR
                if is_alphabetic:
                    strength = min(
                        strength * common / longer, _COGNATE_PRIOR * np.exp(evidence) * chance
                    )
                ratios[i * m + j] = strength / chance
                strengths[i * m + j] = max(strengths[i * m + j], strength)
        for position in range(length):
            masks[source.keys[word, position]] = 0


@unmanaged_kernel
def _count_bits(bits: int) -> int:
    """Population count of a 16-bit value."""
    bits -= (bits >> 1) & 0x5555
    bits = (bits & 0x3333) + ((bits >> 2) & 0x3333)
    bits = (bits + (bits >> 4)) & 0x0F0F
    return (bits + (bits >> 8)) & 0x1F


@unmanaged_kernel
def _run_forward_backward(
    ratios: Floats,
    steps: int,
    states: int,
    step_stride: int,
    state_stride: int,
    state: Floats,
    work: Floats,
    priors: Floats,
) -> None:
    """Write `priors[step * states + position]`: the HMM's state distribution given other steps.

    An emission scores `1 + ratio` (Vogel et al., 1996, with a unigram background). Geometric
    jumps make a step linear in `states`. The backward pass is the forward pass on both sentences
    reversed.
    """
    decay, size = np.float32(_JUMP_DECAY), steps * states
    for direction in range(2):
        output = work if direction else priors
        origin, sign = direction * (size - 1), 1 - 2 * direction
        for position in range(states):
            state[position] = 0
        total = np.float32(1)
        for step in range(steps):
            row = output[step * states :]
            scale, carry = np.float32(1) / total, np.float32(0)
            for position in range(states - 1, -1, -1):
                state[position] *= scale
                carry = carry * decay + state[position]
                row[position] = np.float32(_BACKWARD_JUMP) * carry
            uniform = np.float32(_UNIFORM_JUMP / states)
            total, carry = np.float32(0), np.float32(step == 0)
            for position in range(states):
                row[position] += np.float32(_FORWARD_JUMP) * carry + uniform
                carry = carry * decay + state[position]
                cell = np.uint32(origin + sign * (step * step_stride + position * state_stride))
                state[position] = row[position] * (np.float32(1) + ratios[cell]) + np.float32(1e-9)
                total += state[position]
    for step in range(steps):
        total = np.float32(0)
        indices = range(np.uint32(step * states), np.uint32((step + 1) * states))
        for index in indices:
            priors[index] *= work[np.uint32(size - 1 - index)]
            total += priors[index]
        for index in indices:
            priors[index] /= total


@kernel
def compute_trigram_coverage(side: TokenArrays, other: TokenArrays) -> Floats:
    """Return, for each token of `side`, how many trigrams of its key the other sentence has."""
    coverage = np.zeros(len(side.words), np.float32)
    last_pair = np.full(1 << 15, -1, np.int32)
    for pair in range(len(side.offsets) - 1):
        for is_query in range(2):
            text = side if is_query else other
            for token in range(text.offsets[pair], text.offsets[pair + 1]):
                word, trigram = text.words[token], 0
                for position in range(text.key_lengths[word] * text.is_alphabetic[word]):
                    trigram = (trigram << 5 | text.keys[word, position] & 31) & 0x7FFF
                    if position >= 2 and not is_query:
                        last_pair[trigram] = pair
                    elif position >= 2 and last_pair[trigram] == pair:
                        coverage[token] += 1
    return coverage


@kernel
def compute_min_span_sums(values: Floats, offsets: Ints) -> Floats:
    """Return the lowest sum of a contiguous span in each row, at most 0 (Kadane's algorithm)."""
    minima = np.zeros(len(offsets) - 1, np.float32)
    for row in range(len(minima)):
        total = 0.0
        for index in range(offsets[row], offsets[row + 1]):
            total = min(total + values[index], 0.0)
            minima[row] = min(minima[row], total)
    return minima


@kernel
def compute_gap_mismatches(sources: Floats, targets: Floats, offsets: Ints) -> Floats:
    """Return each pair's largest length mismatch between consecutive monotone anchors.

    `sources` and `targets` hold the anchors' character positions, sorted by source. A pair's
    anchors, `offsets[pair]:offsets[pair + 1]`, start at (0, 0) and end with both lengths. The
    chain is the longest increasing subsequence.
    """
    mismatches = np.zeros(len(offsets) - 1, np.float32)
    chain_lengths, previous = np.zeros(len(sources), np.int32), np.empty(len(sources), np.int64)
    for pair in range(len(mismatches)):
        start, stop = offsets[pair], offsets[pair + 1]
        for anchor in range(start + 1, stop):
            previous[anchor] = start
            for before in range(start, anchor):
                if (
                    targets[before] <= targets[anchor]
                    and chain_lengths[before] >= chain_lengths[anchor]
                ):
                    chain_lengths[anchor], previous[anchor] = chain_lengths[before] + 1, before
        anchor = stop - 1
        while anchor > start:
            left = sources[anchor] - sources[previous[anchor]]
            right = targets[anchor] - targets[previous[anchor]]
            mismatches[pair] = max(mismatches[pair], abs(left - right) / np.sqrt(left + right + 20))
            anchor = previous[anchor]
    return mismatches
