"""Projects a document's headings and subtitle cues onto its sentences."""

import re
from itertools import pairwise

import numpy as np

from corpusbuild.alignment.scoring.corpus import NO_LAYOUT, Paragraphs, SentenceLayout
from corpusbuild.core.records import Document
from corpusbuild.numeric.jit import Ints
from corpusbuild.numeric.ragged import compute_offsets

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


def _locate_texts(texts: list[str]) -> Ints:
    """Return the boundaries of `texts` in alphanumerics, counted back from the end: (texts + 1,).

    Splitting changes whitespace and hyphens, and may add a title in front, but keeps these counts.
    """
    offsets = compute_offsets(np.array([len(_NOT_ALPHANUMERIC.sub("", t)) for t in texts], int))
    return offsets - offsets[-1]


def compute_layout(document: Document, paragraphs: Paragraphs) -> SentenceLayout:
    """Return the layout of `paragraphs`, the sentences of `document`."""
    if not (document.headings or document.cues):
        return NO_LAYOUT
    bounds = _locate_texts([sentence for paragraph in paragraphs for sentence in paragraph])
    starts, stops = bounds[:-1], bounds[1:]
    blocks = np.searchsorted(_locate_texts(document.text.split("\n\n")), starts, "right") - 1
    headings = np.flatnonzero(np.isin(blocks, [-1, *document.headings]))  # -1 is the title
    if not document.cues:
        return SentenceLayout(headings, NO_LAYOUT.times)
    offsets = [*(cue[0] for cue in document.cues), len(document.text)]
    cue_bounds = _locate_texts([document.text[start:stop] for start, stop in pairwise(offsets)])
    cue_times = np.array(document.cues)[:, 1:]
    # The turns of several speakers in one cue have the same times, and divide them.
    is_new = np.append(True, np.diff(cue_times, axis=0).any(1))
    cue_bounds, cue_times = cue_bounds[np.append(is_new, True)], cue_times[is_new]
    times = []
    for positions, cues in (
        (starts, np.searchsorted(cue_bounds, starts, "right") - 1),
        (stops, np.searchsorted(cue_bounds, stops, "left") - 1),
    ):
        cues = np.clip(cues, 0, len(cue_times) - 1)
        fractions = (positions - cue_bounds[cues]) / np.maximum(np.diff(cue_bounds)[cues], 1)
        times.append(cue_times[cues, 0] + np.clip(fractions, 0, 1) * np.diff(cue_times)[cues, 0])
    return SentenceLayout(headings, np.stack(times, 1))
