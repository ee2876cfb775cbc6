import numpy as np

from corpusbuild.alignment.documents.classifier import cross_fitting, term_matrices
from corpusbuild.alignment.documents.hyperparameters import DEFAULT_HYPERPARAMETERS
from corpusbuild.core.parallel import SERIAL
from corpusbuild.core.records import Document
from corpusbuild.numeric import sparse_rows
from corpusbuild.numeric.candidate_pairs import CandidatePairs


def test_cross_fitting_does_not_confirm_wrong_pairs(generate_translations):
    source, target = (
        term_matrices.build_term_matrices(side, DEFAULT_HYPERPARAMETERS, SERIAL)
        for side in generate_translations(60, named=0)[:2]
    )
    wrong = CandidatePairs.from_indices(np.arange(60), np.arange(60))
    nothing = sparse_rows.build_from_coordinates([], [], [], (len(source.words), len(target.words)))
    forward, _ = cross_fitting.train_lexicons(
        [source, target], wrong, nothing, DEFAULT_HYPERPARAMETERS, SERIAL
    )
    similarities = (
        cross_fitting.shift_columns(source.counts, forward.folds, len(forward.tables))
        @ sparse_rows.stack_rows(forward.tables)
        @ target.counts.T
    ).toarray()
    assert np.diag(similarities).mean() < 1.3 * similarities.mean()


def test_training_rows_are_bounded_for_long_documents():
    text = " ".join(map(str, range(20_000)))
    side = term_matrices.build_term_matrices(
        [Document(str(number), text) for number in range(4)], DEFAULT_HYPERPARAMETERS, SERIAL
    )
    nothing = sparse_rows.build_from_coordinates([], [], [], (20_000, 20_000))
    pairs = CandidatePairs.from_indices(np.arange(4), np.arange(4))
    left, right, _ = cross_fitting.build_training_rows(
        [side, side], pairs, nothing, DEFAULT_HYPERPARAMETERS
    )
    assert 0 < np.diff(left.indptr) @ np.diff(right.indptr) < 4 * 250**2
