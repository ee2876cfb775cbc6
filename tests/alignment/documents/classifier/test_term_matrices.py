from dataclasses import replace

from benchmarks.document_sets import compute_f1
from corpusbuild.alignment.documents.hyperparameters import DEFAULT_HYPERPARAMETERS


def test_pruned_rows_still_pair_documents(news, align_by_id):
    params = replace(DEFAULT_HYPERPARAMETERS, max_matrix_values=1, min_row_values=50)
    assert compute_f1(align_by_id(*news[:2], params), news[2]) > 0.9
