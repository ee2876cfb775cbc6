"""The `align-sentences` stage: from two collections to a bitext, beads or ladders."""

import dataclasses
import pickle
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from itertools import chain
from pathlib import Path
from urllib.parse import quote

import numpy as np

from corpusbuild.alignment.scoring.encoder import Encoder, load_encoder
from corpusbuild.alignment.sentences.batches import (
    BatchOutput,
    BatchSettings,
    align_batch,
    plan_batches,
)
from corpusbuild.alignment.sentences.document_pairing import (
    PairedCollections,
    read_paired_collections,
)
from corpusbuild.alignment.sentences.options import SentenceOptions
from corpusbuild.alignment.sentences.result import SentenceResult
from corpusbuild.alignment.sentences.result_builder import (
    MIN_BATCH_SAMPLE_CHARACTERS,
    SAMPLE_CHARACTERS,
    merge_results,
)
from corpusbuild.core.errors import OptionError
from corpusbuild.core.languages import parse_languages
from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.core.progress import log
from corpusbuild.core.records import Bead
from corpusbuild.formats import beads, ladder
from corpusbuild.formats.bitexts.bitext import write_bitext
from corpusbuild.formats.bitexts.provenance import format_provenance
from corpusbuild.formats.bitexts.table import HEADER
from corpusbuild.formats.collections.files import expand_inputs
from corpusbuild.formats.document_pairs import write_pairs
from corpusbuild.formats.io.output import STANDARD_OUTPUT, check_outputs, stage_directory
from corpusbuild.formats.lexicons.dictionary import (
    DictionaryEntry,
    read_dictionary,
    write_dictionary,
)
from corpusbuild.formats.sentence_judgements import read_sentence_judgements
from corpusbuild.lexicon.dictionary import NO_MATCHING_ENTRY_WARNING
from corpusbuild.numeric.shards import ArrayWriter, open_shards, release_pages
from corpusbuild.text import language_id

_OMISSION_COLUMNS = ("side", "document", "first", "last", "text")


def align_sentences(
    source: Path | str,
    target: Path | str,
    langs: Sequence[str],
    output: Path | str | None,
    options: SentenceOptions | None = None,
    workers: Workers = SERIAL,
    *,
    save_lexicon: Path | str | None = None,
    omissions: Path | str | None = None,
    dropped: Path | str | None = None,
    encoder: Encoder | None = None,
    sample_characters: int = SAMPLE_CHARACTERS,
) -> SentenceResult:
    """Align the paired documents of two collections. With no `output`, write to standard output.

    `omissions` lists the sentences in no pair, and `dropped` the pairs that the bitext leaves out.
    `encoder` is a model that is already loaded, in place of `options.encoder`.
    `sample_characters` is about the size in JSON of the documents that the result shows.
    """
    options, languages = options or SentenceOptions(), parse_languages(langs)
    is_stream = output in (None, STANDARD_OUTPUT, Path(STANDARD_OUTPUT))
    directory = None if is_stream else Path(str(output))
    check_paths(source, target, options, output, save_lexicon, omissions, dropped)
    dictionaries = [list(read_dictionary(Path(p), options.encoding)) for p in options.dictionary]
    judgements = read_sentence_judgements(options.judgements)
    with open_shards(workers) as workers:
        paths = Path(source), Path(target)
        collections = read_paired_collections(paths, languages, options, workers)
        if options.check_languages:
            stride = len(collections.indices) // language_id.CHECK_SAMPLE_SIZE + 1
            pairs = collections.load_pairs(slice(None, None, stride))
            texts = [[f"{pair[i].title}\n{pair[i].text}" for pair in pairs] for i in range(2)]
            language_id.check_languages(texts[0], texts[1], languages)
        names = _build_file_names(collections, options, directory)
        if directory and names:
            inputs = expand_inputs([source, target, *options.inputs])
            check_outputs([directory / name for name in names], inputs)
        batches = plan_batches(collections.indices[:, 2])
        settings = BatchSettings(
            languages,
            options,
            dictionaries,
            judgements,
            encoder or (load_encoder(options.encoder) if options.encoder else None),
            max(
                sample_characters // len(batches),
                min(sample_characters, MIN_BATCH_SAMPLE_CHARACTERS),
            ),
            bool(omissions),
            bool(dropped),
        )
        collector = _OutputCollector(workers)
        outputs = map(collector.add, _run_batches(batches, collections, settings, workers))
        if options.format == "bitext":
            write_bitext(output, chain.from_iterable(o.pairs for o in outputs), languages)
        else:
            _write_beads((b for o in outputs for b in o.beads), directory, names, options)
        collector.write_lists(save_lexicon, omissions, dropped)
    result = merge_results(collector.results, len(collector.lexicon), sample_characters)
    if any(dictionaries) and result.documents and not result.parameters.dictionary_entries:
        log.warning(NO_MATCHING_ENTRY_WARNING)
    return dataclasses.replace(
        result, unpaired_documents=collections.unpaired, reading=collections.reading
    )


def _run_batches(
    batches: list[slice], collections: PairedCollections, settings: BatchSettings, workers: Workers
) -> Iterator[BatchOutput]:
    """Distribute the `batches`; or their shards, given one batch or an encoder."""
    if len(batches) == 1 or settings.encoder:
        return (align_batch(batch, collections, settings, workers) for batch in batches)
    return workers.map(align_batch, batches, collections, settings, description="Aligning batches")


class _OutputCollector:
    """Gathers the results and lexicons of the batches, and spools the rows of their lists."""

    def __init__(self, workers: Workers):
        self.results: list[SentenceResult] = []
        self.lexicon: dict[tuple[str, str], float] = {}  # the highest weight of any batch
        self._spool, self._offsets = ArrayWriter(np.uint8, workers), [0]

    def add(self, output: BatchOutput) -> BatchOutput:
        self.results.append(output.result)
        for source, target, weight in output.lexicon:
            self.lexicon[source, target] = max(weight, self.lexicon.get((source, target), 0))
        self._spool.append(payload := pickle.dumps((output.omissions, output.dropped)))
        self._offsets.append(self._offsets[-1] + len(payload))
        return output

    def write_lists(
        self, lexicon: Path | str | None, omissions: Path | str | None, dropped: Path | str | None
    ) -> None:
        spool = self._spool.finish()

        def iter_rows(index: int) -> Iterator:
            for offset in self._offsets[:-1]:
                yield from pickle.loads(spool[offset:].data)[index]
                release_pages()

        if lexicon:
            entries = (DictionaryEntry(*pair, weight) for pair, weight in self.lexicon.items())
            write_dictionary(Path(lexicon), sorted(entries, key=lambda entry: -entry.weight))
        if omissions:
            runs = ([r.side, r.document, str(r.first), str(r.last), r.text] for r in iter_rows(0))
            write_pairs(omissions, _OMISSION_COLUMNS, runs)
        if dropped:
            rows = ([p.source, p.target, *format_provenance(p), why] for p, why in iter_rows(1))
            write_pairs(dropped, (*HEADER, "reason"), rows)


def check_paths(
    source: Path | str,
    target: Path | str,
    options: SentenceOptions,
    output: Path | str | None,
    *extras: Path | str | None,
) -> None:
    """Check the outputs of a run. `output` is a directory for beads and ladders."""
    files, directories = ([output], []) if options.format == "bitext" else ([], [output])
    check_outputs([*files, *extras], expand_inputs([source, target, *options.inputs]), directories)


def _build_file_names(
    collections: PairedCollections, options: SentenceOptions, directory: Path | None
) -> list[str]:
    """Return the path of each document pair's file, relative to `directory`."""
    if options.format == "bitext":
        return []
    if directory is None and len(collections.indices) > 1:
        raise OptionError(f"--format {options.format} writes a file per document; add -o DIRECTORY")
    suffix = beads.SUFFIX if options.format == "beads" else ladder.SUFFIX
    rows = collections.indices[:, 0].tolist()
    names = [_escape_path(collections.source[row].id) + suffix for row in rows]
    for name, count in Counter(names).most_common(1):
        if count > 1:
            raise OptionError(
                f"{count} pairs would be written to {name}; with --format {options.format}, "
                "each source document can be in one pair only"
            )
    return names


def _escape_path(name: str) -> str:
    """Return the id `name` if it is a path inside the directory, else its percent-encoding."""
    is_inside = not {"", ".", ".."} & set(name.split("/")) and "\\" not in name and ":" not in name
    return name if is_inside and name.isprintable() else quote(name, safe="")


def _write_beads(
    documents: Iterable[list[Bead]],
    directory: Path | None,
    names: list[str],
    options: SentenceOptions,
) -> None:
    """Write each of `documents` to its file of `names`, or to standard output."""
    crossing_count = 0
    with stage_directory(directory) if directory else nullcontext() as staging_directory:
        for document, name in zip(documents, names, strict=True):
            path = staging_directory / name if staging_directory else None
            if options.format == "beads":
                beads.write_beads(path, document, options.bead_scores)
            else:
                crossing_count += ladder.write_ladder(path, document)
    if crossing_count:
        log.warning(
            f"a ladder cannot hold the {crossing_count:,} pairs that are out of order; beads can"
        )
