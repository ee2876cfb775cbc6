"""The public functions, one behind each command, with their options and errors."""

from corpusbuild.core.errors import (
    CorpusbuildError,
    InputError,
    OptionError,
    OutputError,
    ToolError,
)
from corpusbuild.core.options import CollectionInput, TextInput
from corpusbuild.core.parallel import Workers
lazy from corpusbuild.alignment.documents.options import DocumentOptions
lazy from corpusbuild.alignment.documents.stage import align_documents
lazy from corpusbuild.alignment.documents.weighted_features.lexicons import download_lexicons
lazy from corpusbuild.alignment.documents.weighted_features.stage import (
    label_sentiment,
    save_joined_dictionary,
)
lazy from corpusbuild.alignment.mining.options import MiningOptions
lazy from corpusbuild.alignment.mining.stage import mine
lazy from corpusbuild.alignment.sentences.aligner import align_texts
lazy from corpusbuild.alignment.sentences.options import SentenceOptions
lazy from corpusbuild.alignment.sentences.stage import align_sentences
lazy from corpusbuild.classes.apply import apply_classes
lazy from corpusbuild.classes.cut import cut_classes
lazy from corpusbuild.classes.neighbours import find_neighbours
lazy from corpusbuild.classes.options import (
    ApplyOptions,
    ClassOptions,
    CutOptions,
    NeighbourOptions,
)
lazy from corpusbuild.classes.stage import cluster
lazy from corpusbuild.evaluation.beads import evaluate_sentences
lazy from corpusbuild.evaluation.classes import evaluate_classes
lazy from corpusbuild.evaluation.comparison import compare_systems
lazy from corpusbuild.evaluation.links import evaluate_links
lazy from corpusbuild.evaluation.options import ScoreOptions
lazy from corpusbuild.evaluation.pairs import compare_pairs, evaluate_pairs
lazy from corpusbuild.evaluation.stage import score
lazy from corpusbuild.experiment.options import CrossvalOptions
lazy from corpusbuild.experiment.stage import crossval
lazy from corpusbuild.export.options import ExportOptions, StatsOptions
lazy from corpusbuild.export.stage import export
lazy from corpusbuild.export.stats import describe
lazy from corpusbuild.filtering.filter_options import FilterOptions
lazy from corpusbuild.filtering.options import CleaningOptions
lazy from corpusbuild.filtering.pair_filter import PairBatch, PairFilter
lazy from corpusbuild.filtering.stage import filter_bitext
lazy from corpusbuild.formats.bitexts.options import BitextInput
lazy from corpusbuild.formats.collections.extract import extract
lazy from corpusbuild.formats.collections.reader import read_collection
lazy from corpusbuild.formats.collections.statistics import CollectionStatistics
lazy from corpusbuild.pipeline.demo import run_demo
lazy from corpusbuild.pipeline.run import run_recipe
lazy from corpusbuild.pipeline.template import write_recipe
lazy from corpusbuild.report.pages import write_page
lazy from corpusbuild.report.review import review
lazy from corpusbuild.report.review_options import ReviewOptions
lazy from corpusbuild.translation.options import AlignWordsOptions, TrainOptions, TranslateOptions
lazy from corpusbuild.translation.serialization import Translator
lazy from corpusbuild.translation.stage import align_words, train, translate

__all__ = [
    "AlignWordsOptions",
    "ApplyOptions",
    "BitextInput",
    "ClassOptions",
    "CleaningOptions",
    "CollectionInput",
    "CollectionStatistics",
    "CorpusbuildError",
    "CrossvalOptions",
    "CutOptions",
    "DocumentOptions",
    "ExportOptions",
    "FilterOptions",
    "InputError",
    "MiningOptions",
    "NeighbourOptions",
    "OptionError",
    "OutputError",
    "PairBatch",
    "PairFilter",
    "ReviewOptions",
    "ScoreOptions",
    "SentenceOptions",
    "StatsOptions",
    "TextInput",
    "ToolError",
    "TrainOptions",
    "TranslateOptions",
    "Translator",
    "Workers",
    "align_documents",
    "align_sentences",
    "align_texts",
    "align_words",
    "apply_classes",
    "cluster",
    "compare_pairs",
    "compare_systems",
    "crossval",
    "cut_classes",
    "describe",
    "download_lexicons",
    "evaluate_classes",
    "evaluate_links",
    "evaluate_pairs",
    "evaluate_sentences",
    "export",
    "extract",
    "filter_bitext",
    "find_neighbours",
    "label_sentiment",
    "mine",
    "read_collection",
    "review",
    "run_demo",
    "run_recipe",
    "save_joined_dictionary",
    "score",
    "train",
    "translate",
    "write_page",
    "write_recipe",
]
