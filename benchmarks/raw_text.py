"""Sentence splitting and language identification on NTREX's unsplit articles in 125 languages.

python -m benchmarks.raw_text ../shared [alignment] [language_id] [speed]
"""

import json
import runpy
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import py3langid
from icu4py.breakers import SentenceBreaker
from sacremoses import MosesTokenizer

from benchmarks.harness import print_table, run_sections
from corpusbuild.api import align_sentences
from corpusbuild.core.errors import InputError
from corpusbuild.core.languages import parse_language, parse_languages
from corpusbuild.text.language_id import LanguageClassifier, check_languages
from corpusbuild.text.preprocessor import Preprocessor
from corpusbuild.text.sentence_splitter import SentenceSplitter

NTREX = "data/raw/ntrex-languages"
# No rule or constant was chosen on these.
HELD_OUT_LANGUAGES = """
    aze-Latn ben cat dan ell ewe fil fuc hau hrv ind kan kin mal mlg msa nld nya por-BR ron slk
    snd-Arab sqi swa tat tir tur uzb xho zho-TW"""


def list_languages(data: Path) -> list[str]:
    return sorted(path.stem for path in (data / NTREX).glob("*.jsonl") if path.stem != "en")


def read_gold_lines(data: Path, code: str) -> list[str]:
    return (data / NTREX / f"lines/{code}.txt").read_text(encoding="utf-8").split("\n")[:-1]


def score_language(data: Path, code: str, output: Path) -> float:
    """Align English with `code` under default settings, and return the F1 of the bitext."""
    scorer = runpy.run_path(str(data / "tools/score_bitext.py"))
    align_sentences(data / NTREX / "en.jsonl", data / NTREX / f"{code}.jsonl", ["en", code], output)
    gold = scorer["read_gold"]([data / NTREX / f"lines/{name}.txt" for name in ("en", code)])
    return scorer["score_bitext"](gold, scorer["read_pairs"](output))["f1"]


def measure_alignment(data: Path, temporary_directory: Path) -> None:
    output = temporary_directory / "bitext.tsv"
    scores = {code: score_language(data, code, output) for code in list_languages(data)}
    groups = {
        "all": list(scores.values()),
        "held out": [scores[code] for code in HELD_OUT_LANGUAGES.split()],
    }
    print_table(
        ["Languages", "Count", "Mean F1", "Under 0.90", "Worst"],
        (
            [
                name,
                len(f1),
                f"{statistics.mean(f1):.4f}",
                sum(x < 0.9 for x in f1),
                f"{min(f1):.3f}",
            ]
            for name, f1 in groups.items()
        ),
    )
    ranking = sorted(scores, key=scores.__getitem__)
    print("\n" + ", ".join(f"{code} {scores[code]:.3f}" for code in ranking))


def is_rejected(source: list[str], target: list[str], code: str) -> bool:
    try:
        check_languages(source, target, parse_languages(["en", code]))
    except InputError:
        return True
    return False


def measure_language_id(data: Path, temporary_directory: Path) -> None:
    english, rows = read_gold_lines(data, "en"), []
    for code in list_languages(data):
        lines = read_gold_lines(data, code)
        classifier = LanguageClassifier.fit(
            english, lines + english[:30], parse_languages(["en", code])
        )
        other_side, third_language, wrong_script = classifier.score(lines, 1)
        rows.append(
            {
                "Correct order refused": is_rejected(english, lines, code),
                "Swapped order refused": is_rejected(lines, english, code),
                "English on both sides refused": is_rejected(english[::2], english[1::2], code),
                "Correct lines flagged": (
                    (other_side > 0.5) | (third_language > 0.5) | wrong_script
                ).mean(),
                "English lines flagged": (
                    classifier.score(english[30:], 1).other_side > 0.5
                ).mean(),
            }
        )
    means = ([name, f"{statistics.fmean(row[name] for row in rows):.2%}"] for name in rows[0])
    print_table(["Case", f"Mean over {len(rows)} languages"], means)


def measure_cpu_time(function: Callable[[], object]) -> float:
    started = time.process_time()
    function()
    return time.process_time() - started


def measure_speed(data: Path, temporary_directory: Path) -> None:
    """Each tool runs once on English to load its models, and is timed on other languages."""

    def read_texts(code: str) -> list[str]:
        with (data / NTREX / f"{code}.jsonl").open(encoding="utf-8") as file:
            return [json.loads(line)["text"] for line in file]

    def split(code: str) -> object:
        texts = read_texts(code) * 10
        return list(map(SentenceSplitter(texts, parse_language(code).base).split_text, texts))

    def split_with_icu(code: str) -> object:
        return [list(SentenceBreaker(text, "und")) for text in read_texts(code) * 10]

    def map_lines(create: Callable[[str], Callable[[str], object]], code: str) -> object:
        return list(map(create(parse_language(code).base), read_gold_lines(data, code) * 10))

    def identify(code: str) -> object:
        lines = read_gold_lines(data, code)
        return LanguageClassifier.fit(lines, lines, parse_languages([code, "ru"])).score(
            lines * 10, 0
        )

    tools = {
        "Splitting": split,
        "Splitting, ICU alone": split_with_icu,
        "Tokenising": partial(map_lines, lambda base: Preprocessor(parse_language(base)).tokenize),
        "Tokenising, sacremoses": partial(map_lines, lambda base: MosesTokenizer(base).tokenize),
        "Language scores": identify,
        "Language scores, py3langid": partial(map_lines, lambda base: py3langid.classify),
    }
    codes, rows = ["deu", "fra", "msa"], []
    line_count = 10 * sum(len(read_gold_lines(data, code)) for code in codes)
    for name, run in tools.items():
        run("en")
        seconds = sum(measure_cpu_time(partial(run, code)) for code in codes)
        rows.append([name, f"{seconds / line_count * 1e6:.0f}"])
    print_table(["Step", "CPU µs a sentence"], rows)


if __name__ == "__main__":
    run_sections(measure_alignment, measure_language_id, measure_speed)
