"""Distinct n-best extraction from the search graph by sidetracks, with feature values."""

from typing import NamedTuple

import numpy as np

from corpusbuild.numeric.jit import Floats, Ints, unmanaged_kernel
from corpusbuild.numeric.keys import HASH_MULTIPLIER
from corpusbuild.text.vocabulary import EncodedText
from corpusbuild.translation.decoder.search_graph import SearchGraph

REORDERING_FEATURE_COUNT = 7  # distortion and six orientations
_PATHS_PER_TRANSLATION = 2  # many derivations differ only in their phrase segmentation


class NbestPaths(NamedTuple):
    """Paths through the search graph, last phrase first, and the buffers for finding them.

    A sidetrack follows an earlier path up to some step, switches to the hypothesis that was
    recombined there, and then follows back pointers. Each path is exactly one sidetrack.
    """

    steps: Ints  # (paths, steps): hypotheses, terminated by 0
    scores: Floats
    output_hashes: Ints  # of the distinct outputs
    distinct: Ints  # the path of each distinct output
    sidetrack_scores: Floats  # (paths, steps); -inf where there is none or it has been used
    best_sidetrack: Floats  # (paths,)


def allocate_paths(max_length: int, nbest_size: int) -> NbestPaths:
    """Allocate buffers for sentences of up to `max_length` source words."""
    path_count = nbest_size * _PATHS_PER_TRANSLATION
    return NbestPaths(
        np.empty((path_count, max_length + 1), np.int32),
        np.empty(path_count),
        np.empty(nbest_size, np.int64),
        np.empty(nbest_size, np.int64),
        np.empty((path_count, max_length + 1)),
        np.empty(path_count),
    )


@unmanaged_kernel
def find_paths(
    best: int, graph: SearchGraph, option_text: EncodedText, paths: NbestPaths
) -> tuple[int, int]:
    """Fill `paths.distinct`, best first. Return the number of outputs and their total length."""
    hypotheses, steps, words = graph.hypotheses, paths.steps, option_text.words
    sidetracks, best_sidetrack = paths.sidetrack_scores, paths.best_sidetrack
    count = word_count = parent = branch_step = 0
    index, score = best, hypotheses[best].score
    for path in range(len(paths.scores)):
        paths.scores[path], best_sidetrack[path] = score, -np.inf
        for step in range(branch_step):
            steps[path, step], sidetracks[path, step] = steps[parent, step], -np.inf
        depth = branch_step
        while index:
            node = hypotheses[index]
            steps[path, depth], sidetracks[path, depth] = index, -np.inf
            if node.recombined >= 0:
                sidetracks[path, depth] = score - node.score + hypotheses[node.recombined].score
                best_sidetrack[path] = max(best_sidetrack[path], sidetracks[path, depth])
            index, depth = node.previous, depth + 1
        steps[path, depth] = 0

        key = length = 0
        for step in range(depth):
            option = hypotheses[steps[path, step]].option
            for i in range(
                option_text.offsets[option + 1] - 1, option_text.offsets[option] - 1, -1
            ):
                key = (key ^ key >> 29 ^ words[i]) * HASH_MULTIPLIER
                length += 1
        is_duplicate = False
        for earlier in range(count):
            is_duplicate |= paths.output_hashes[earlier] == key
        if not is_duplicate:
            paths.output_hashes[count], paths.distinct[count] = key, path
            count, word_count = count + 1, word_count + length

        score = -np.inf
        for earlier in range(path + 1):
            if best_sidetrack[earlier] > score:
                parent, score = earlier, best_sidetrack[earlier]
        if count == len(paths.distinct) or score == -np.inf:
            break
        branch_step = 0
        while sidetracks[parent, branch_step] != score:
            branch_step += 1
        index = hypotheses[steps[parent, branch_step]].recombined
        sidetracks[parent, branch_step] = best_sidetrack[parent] = -np.inf
        step = 0
        while steps[parent, step]:
            best_sidetrack[parent] = max(best_sidetrack[parent], sidetracks[parent, step])
            step += 1
    return count, word_count


@unmanaged_kernel
def read_paths(
    graph: SearchGraph,
    paths: NbestPaths,
    option_text: EncodedText,
    option_features: Floats,
    reordering: Floats,
    labels: Ints,
    label_scores: Floats,
    outputs: EncodedText,
    features: Floats,
) -> None:
    """Write the words of each distinct path to `outputs`, and sum its `features`.

    The feature order is: options, distortion, orientations, lexical selection models, LMs.
    """
    hypotheses, distortion, word_count = graph.hypotheses, option_features.shape[1], 0
    first_selection = distortion + REORDERING_FEATURE_COUNT
    first_lm = first_selection + label_scores.shape[2]
    for rank in range(len(features)):
        steps, values, depth = paths.steps[paths.distinct[rank]], features[rank], 0
        while steps[depth]:
            depth += 1
        for step in range(depth - 1, -1, -1):
            node = hypotheses[steps[step]]
            option, orientation = node.option, node.orientation
            for position in range(option_text.offsets[option], option_text.offsets[option + 1]):
                outputs.words[word_count] = option_text.words[position]
                word_count += 1
            option_values = option_features[option]
            for feature in range(distortion):
                values[feature] += option_values[feature]
            values[distortion] -= node.jump
            for position in range(node.start, node.stop):
                label = labels[option, position - node.start]
                for model in range(label_scores.shape[2]):
                    values[first_selection + model] += label_scores[position, label, model]
            values[distortion + 1 + orientation] += reordering[option, orientation]
            if node.previous:
                previous = hypotheses[node.previous].option
                values[distortion + 4 + orientation] += reordering[previous, 3 + orientation]
            for model in range(graph.lm_scores.shape[1]):
                values[first_lm + model] += graph.lm_scores[steps[step], model]
        outputs.offsets[rank + 1] = word_count
