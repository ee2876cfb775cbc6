"""The file names and writers of each export format."""

import filecmp
from collections.abc import Iterable, Iterator
from pathlib import Path

from clustering import ClusteringError, cluster_file
from clustering.classfile import format_cats, format_classes
from clustering.settings import RARE_CLASS
from corpusbuild.core.errors import InputError, OutputError
from corpusbuild.core.progress import report_progress
from corpusbuild.core.records import SentencePair
from corpusbuild.export.data_card import ROW_PROTOTYPE, SPLIT_NAMES, to_dataset_row
from corpusbuild.export.options import DATASET_FORMATS, ExportOptions
from corpusbuild.filtering.pair_filter import LanguagePair
from corpusbuild.filtering.rejection_log import CheckedPair
from corpusbuild.filtering.splits import TRAINING_SPLIT
from corpusbuild.formats.bitexts.bitext import write_bitext
from corpusbuild.formats.bitexts.fast_align import write_fast_align
from corpusbuild.formats.io.jsonl import write_jsonl
from corpusbuild.formats.io.parquet import require_pyarrow, write_parquet
from corpusbuild.formats.moses.corpus import add_factor, write_moses
from corpusbuild.text.escaping import escape
lazy from corpusbuild.formats.moses.giza import write_giza


class ExportWriter:
    """Writes the splits of one export in `options.format`."""

    def __init__(self, langs: LanguagePair, options: ExportOptions):
        self.langs, self.options = langs, options
        self.codes = [language.code for language in langs]
        self.splits = [TRAINING_SPLIT, *options.held_out_sizes]
        if options.format == "parquet":
            require_pyarrow()

    def get_file_names(self, split: str) -> list[str]:
        """Return the one or two files that hold the pairs of `split`."""
        format_name = self.options.format
        if format_name in DATASET_FORMATS:
            return [f"{SPLIT_NAMES[split]}.{'parquet' if format_name == 'parquet' else 'jsonl'}"]
        if format_name in ("moses", "giza", "plain"):
            return [f"{split}.{code}" for code in self.codes]
        return [f"{split}.{'-'.join(self.codes) if format_name == 'fast_align' else format_name}"]

    def write_split(self, pairs: Iterable[CheckedPair], split: str, directory: Path) -> int:
        """Write `pairs` as `split` into `directory`, and return their number."""
        pair_count = 0

        def count_pairs() -> Iterator[CheckedPair]:
            nonlocal pair_count
            for pair in pairs:
                pair_count += 1
                yield pair

        paths = [directory / name for name in self.get_file_names(split)]
        records = (SentencePair(p.source, p.target, *p.original[2:]) for p in count_pairs())
        rows = (to_dataset_row(record, self.codes) for record in records)
        match self.options.format:
            case "fast_align":
                sides = ((escape(p.source), escape(p.target)) for p in count_pairs())
                write_fast_align(paths[0], sides)
            case "moses" | "giza" | "plain" as format_name:
                sides = ((p.source, p.target) for p in count_pairs())
                write_moses(paths, sides, escaped=format_name != "plain")
            case "huggingface":
                write_jsonl(paths[0], rows)
            case "parquet":
                write_parquet(paths[0], rows, to_dataset_row(ROW_PROTOTYPE, self.codes))
            case _:
                write_bitext(paths[0], records, self.langs)
        return pair_count

    def write_derived_files(self, directory: Path) -> None:
        """Derive GIZA++'s files or class factors from the splits in `directory`."""
        texts = [directory / name for name in self.get_file_names(TRAINING_SPLIT)]
        if self.options.format == "giza":
            with report_progress("Writing GIZA++'s files"):
                write_giza(directory, texts, self.codes)
            for code, text in zip(self.codes, texts, strict=True):
                classes = self._cluster_words(text)
                (directory / f"corpus/{code}.vcb.classes").write_bytes(format_classes(classes))
                cats = format_cats(classes, self.options.classes)
                (directory / f"corpus/{code}.vcb.classes.cats").write_bytes(cats)
        if self.options.class_factors:
            for code, text in zip(self.codes, texts, strict=True):
                classes = self._cluster_words(text)
                (directory / f"classes.{code}").write_bytes(format_classes(classes))
                for split in self.splits:
                    add_factor(directory / f"{split}.{code}", classes, RARE_CLASS)

    def _cluster_words(self, text: Path) -> dict[str, int]:
        options = self.options
        with report_progress(f"Finding the word classes of {text.name}"):
            try:
                result = cluster_file(text, options.classes, options.class_method, options.seed)
            except ClusteringError as error:
                raise InputError(str(error).replace(str(text), text.name)) from None
        return result.classes

    def check_giza_files(self, staged: Path, output: Path, obsolete: list[str]) -> None:
        """Refuse a new corpus beside files of another one that train-model.perl would reuse."""
        corpus = [name for name in self.get_file_names(TRAINING_SPLIT) if (output / name).is_file()]
        if len(corpus) < 2 or all(filecmp.cmp(output / n, staged / n, False) for n in corpus):
            return
        for stem in ("-".join(self.codes), "-".join(self.codes[::-1])):
            for name in (f"corpus/{stem}-int-train.snt", f"giza.{stem}/{stem}.A3.final.gz"):
                if (
                    (output / name).exists()
                    and not (staged / name).exists()
                    and name not in obsolete
                ):
                    raise OutputError(
                        f"{output / name} belongs to another corpus, and train-model.perl would "
                        f"use it with this one; remove {(output / name).parent} first"
                    )
