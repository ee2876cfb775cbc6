"""GIZA++'s `.vcb`, `.snt` and `.cooc` files, as Moses's train-model.perl writes and names them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import batched
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

from corpusbuild.formats.io.lines import read_lines
from corpusbuild.formats.io.output import open_output

_FIRST_ID = 2  # 0 is NULL and 1 is UNK
_BATCH_SIZE = 20_000


class GizaFileNames(NamedTuple):
    """The files of one language. In its `.snt` and `.cooc`, that language is GIZA++'s source."""

    vocabulary: str
    sentences: str
    cooccurrences: str


def get_giza_names(code: str, other: str) -> GizaFileNames:
    stem = f"{other}-{code}"  # train-model.perl puts GIZA++'s target first
    return GizaFileNames(
        f"corpus/{code}.vcb", f"corpus/{stem}-int-train.snt", f"giza.{stem}/{stem}.cooc"
    )


def write_giza(directory: Path, texts: Sequence[Path], codes: Sequence[str]) -> None:
    """Write both directions' files into `directory`, from the Moses corpus `texts`."""
    source, target = get_giza_names(codes[0], codes[1]), get_giza_names(codes[1], codes[0])
    source_ids = _write_vocabulary(directory / source.vocabulary, texts[0])
    target_ids = _write_vocabulary(directory / target.vocabulary, texts[1])
    shape = len(source_ids) + _FIRST_ID, len(target_ids) + _FIRST_ID
    cooccurrences = sparse.csr_array(shape, dtype=bool)
    with (
        open_output(directory / source.sentences) as forward,
        open_output(directory / target.sentences) as backward,
    ):
        for batch in batched(zip(*map(read_lines, texts), strict=True), _BATCH_SIZE):
            sources = [" ".join(map(source_ids.__getitem__, line.split())) for line, _ in batch]
            targets = [" ".join(map(target_ids.__getitem__, line.split())) for _, line in batch]
            forward.writelines(map("1\n{}\n{}\n".format, sources, targets, strict=True))
            backward.writelines(map("1\n{}\n{}\n".format, targets, sources, strict=True))
            cooccurrences += _build_incidence_matrix(
                sources, shape[0]
            ).T.tocsr() @ _build_incidence_matrix(targets, shape[1])
    _write_cooccurrences(directory / source.cooccurrences, cooccurrences)
    _write_cooccurrences(directory / target.cooccurrences, cooccurrences.T.tocsr())


def _write_vocabulary(path: Path, text: Path) -> dict[str, str]:
    """Assign ids by descending count, ties in reverse byte order, and return them by word."""
    counts: Counter[str] = Counter()
    for line in read_lines(text):
        counts.update(line.split())
    words = sorted(counts, key=lambda word: (counts[word], word), reverse=True)
    ids = {word: str(word_id) for word_id, word in enumerate(words, _FIRST_ID)}
    with open_output(path) as file:
        file.write("1\tUNK\t0\n")
        file.writelines(f"{ids[word]}\t{word}\t{counts[word]}\n" for word in words)
    return ids


def _build_incidence_matrix(sentences: list[str], vocabulary_size: int) -> sparse.csr_array:
    """Return a (sentences, vocabulary_size) matrix that is true at each sentence's word ids."""
    ids = np.fromstring(" ".join(sentences), np.int32, sep=" ")
    offsets = np.cumsum([0, *(sentence.count(" ") + 1 for sentence in sentences)], dtype=np.int32)
    return sparse.csr_array(
        (np.ones(len(ids), bool), ids, offsets), (len(sentences), vocabulary_size)
    )


def _write_cooccurrences(path: Path, cooccurrences: sparse.csr_array) -> None:
    cooccurrences.sort_indices()
    id_lines = np.array([f"{word_id}\n" for word_id in range(cooccurrences.shape[1])], object)

    def format_row(row_id: int, column_ids: Iterable[str]) -> str:
        return f"{row_id} " + f"{row_id} ".join(column_ids)

    with open_output(path) as file:
        file.write(format_row(0, id_lines[_FIRST_ID:]))  # NULL co-occurs with every word
        for row in range(_FIRST_ID, cooccurrences.shape[0]):
            columns = cooccurrences.indices[
                cooccurrences.indptr[row] : cooccurrences.indptr[row + 1]
            ]
            file.write(format_row(row, id_lines[columns].tolist()))
