"""The figures of docs/benchmarks/translation.md.

`eflomal-align`, `fast_align` and `atools` are looked for on PATH.
`links` also needs GIZA++ on PATH and Moses in MOSES_HOME, whose training it runs up to the links.
"""

import os
import shutil
import time
from collections.abc import Sequence
from dataclasses import astuple, replace
from pathlib import Path

import numpy as np
from sacrebleu import BLEU

from benchmarks.harness import CORPUSBUILD, Cost, measure, print_table, run_sections
from corpusbuild.core.parallel import SINGLE_THREAD_ENVIRONMENT
from corpusbuild.evaluation.links import evaluate_links
from corpusbuild.formats.io.lines import read_lines
from corpusbuild.translation import stage
from corpusbuild.translation.features.weights import get_initial_weights
from corpusbuild.translation.options import TrainOptions
from corpusbuild.translation.serialization import Translator

SETS = ("en-de", "id-min")
GOLD_SETS = ("xlwa-en-et", "xlwa-en-es", "dermit-de-rm", "hansards-en-fr")
FOLD_LINES = 2000
_SYNTHETIC_TYPES = 200_000


def _read_lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").split("\n")[:-1]


def _write_lines(path: Path, lines: Sequence[str]) -> Path:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def _format_cost(cost: Cost) -> str:
    return f"{cost.cpu:.1f} s, {cost.megabytes:,.0f} MB"


def _format_size(path: Path) -> str:
    return f"{path.stat().st_size / 2**20:,.0f} MB"


def _run_command(command: str, files: Sequence[Path], output: Path, *arguments: object) -> Cost:
    langs = "--langs", *(file.suffix[1:] for file in files)
    common = "-o", output, "--tokenizer", "none", "--jobs", 1
    return measure(CORPUSBUILD, command, *files, *langs, *common, *arguments)


class Fold:
    """One of six folds of a set, as files. `pairs` shortens the training text."""

    def __init__(
        self, data: Path, name: str, temporary_directory: Path, number: int = 1, pairs: int = 10_000
    ):
        self.langs, self.temporary_directory, self.model = (
            name.split("-"),
            temporary_directory,
            temporary_directory / "model",
        )
        directory = data / "data/parallel" / (name if name in SETS else "-".join(self.langs[::-1]))
        start, stop = (number - 1) * FOLD_LINES, number * FOLD_LINES
        texts = {code: _read_lines(directory / f"corpus.{code}") for code in self.langs}
        self.files = [
            _write_lines(
                temporary_directory / f"train.{code}", (lines[:start] + lines[stop:])[:pairs]
            )
            for code, lines in texts.items()
        ]
        source, self.reference = (lines[start:stop] for lines in texts.values())
        self.source, self.output = (
            _write_lines(temporary_directory / "test", source),
            temporary_directory / "translated",
        )

    def compute_bleu(self, **options: object) -> float:
        """Train and translate through the Python functions."""
        stage.train(self.files, self.langs, self.model, TrainOptions(tokenizer="none", **options))
        stage.translate(self.model, self.source, self.output)
        return self.score(_read_lines(self.output))

    def score(self, lines: Sequence[str]) -> float:
        return BLEU(tokenize="none", force=True).corpus_score(lines, [self.reference]).score


def tuning(data: Path, temporary_directory: Path) -> None:
    """Six-fold BLEU with the initial and the tuned weights of one model, by training size."""

    def score_weights(fold: Fold) -> list[float]:
        tuned = fold.compute_bleu()
        translator = Translator.load(fold.model)
        initial = get_initial_weights(len(translator.model.components.lms.roots))
        if initial == translator.model.weights:
            return [tuned, tuned]
        translator = replace(translator, model=replace(translator.model, weights=initial))
        return [fold.score(translator.translate(_read_lines(fold.source))), tuned]

    def measure_row(name: str, pairs: int) -> list[object]:
        folds = (Fold(data, name, temporary_directory, number, pairs) for number in range(1, 7))
        scores = np.array(list(map(score_weights, folds)))
        gains = " ".join(f"{gain:+.2f}" for gain in scores[:, 1] - scores[:, 0])
        return [name, f"{pairs:,}", *(f"{mean:.2f}" for mean in scores.mean(axis=0)), gains]

    rows = (measure_row(name, pairs) for pairs in (700, 2000, 10_000) for name in SETS)
    print_table(["Set", "Pairs", "Untuned", "Tuned", "Gain per fold"], rows)


def aer(data: Path, temporary_directory: Path) -> None:
    """AER against human links and CPU time, beside eflomal on lower-cased text."""

    def measure_row(name: str) -> list[object]:
        directory, output = data / "data/words" / name, temporary_directory / "links"
        files, lowercased = [], []
        for code in name.split("-")[1:]:
            lines = list(read_lines(next(directory.glob(f"corpus.{code}*"))))
            files.append(_write_lines(output.with_suffix(f".{code}"), lines))
            lowercased.append(_write_lines(temporary_directory / code, list(map(str.lower, lines))))
        cost = _run_command("align-words", files, output)
        scores = evaluate_links(directory / "gold.links", output)
        row = [name, *(f"{value:.3f}" for value in astuple(scores)[:3]), _format_cost(cost)]
        if not shutil.which("eflomal-align"):
            return [*row, ""]
        arguments = "-s", lowercased[0], "-t", lowercased[1], "-f", output, "-r", f"{output}.r"
        environment = os.environ | SINGLE_THREAD_ENVIRONMENT
        peer = measure("eflomal-align", *arguments, "--overwrite", env=environment)
        return [*row, _format_cost(peer)]

    header = ["Set", "AER", "Precision", "Recall", "`align-words`", "eflomal"]
    print_table(header, map(measure_row, GOLD_SETS))


def _run_fast_align(files: Sequence[Path], output: Path) -> list[Cost]:
    """The costs of its two directions and of symmetrising them, run as its README says."""
    pairs = [" ||| ".join(pair) for pair in zip(*map(_read_lines, files), strict=True)]
    command = [
        "fast_align",
        "-i",
        _write_lines(output.with_suffix(".pairs"), pairs),
        "-d",
        "-o",
        "-v",
    ]
    forward, backward = output.with_suffix(".forward"), output.with_suffix(".backward")
    steps = {
        forward: command,
        backward: [*command, "-r"],
        output: ["atools", "-i", forward, "-j", backward, "-c", "grow-diag-final-and"],
    }
    costs = []
    for path, arguments in steps.items():
        with path.open("w") as file:
            costs.append(
                measure(*arguments, stdout=file, env=os.environ | SINGLE_THREAD_ENVIRONMENT)
            )
    return costs


def _run_giza(fold: Fold, root: Path) -> tuple[Path, Cost]:
    """Steps 1 to 3 of train-model.perl: mkcls, GIZA++ and symmetrisation."""
    script = Path(os.environ["MOSES_HOME"], "scripts/training/train-model.perl")
    programs = Path(shutil.which("GIZA++") or "").parent
    arguments = ["-root-dir", root, "-corpus", fold.files[0].with_suffix(""), "-last-step", 3]
    arguments += ["-f", fold.langs[0], "-e", fold.langs[1], "-alignment", "grow-diag-final-and"]
    cost = measure(
        script, *arguments, "-external-bin-dir", programs, env=os.environ | {"USER": "giza"}
    )
    return root / "model/aligned.grow-diag-final-and", cost


def links(data: Path, temporary_directory: Path) -> None:
    """Each aligner's time on a fold's training pairs, and our engine's BLEU on its links."""

    def measure_row(name: str, number: int) -> list[object]:
        fold, output = Fold(data, name, temporary_directory, number), temporary_directory / "links"

        def format_cell(path: Path, *costs: Cost) -> str:
            seconds = " + ".join(f"{cost.cpu:.1f}" for cost in costs)
            return f"{fold.compute_bleu(links=path):.2f} ({seconds} s)"

        stage.align_words(fold.files, fold.langs, output)  # so that no timing includes compiling
        return [
            name,
            number,
            format_cell(output, _run_command("align-words", fold.files, output)),
            format_cell(output, *_run_fast_align(fold.files, output))
            if shutil.which("fast_align")
            else "",
            format_cell(*_run_giza(fold, temporary_directory / f"{name}{number}"))
            if "MOSES_HOME" in os.environ
            else "",
        ]

    cases = [*(("en-de", number) for number in (1, 2, 3, 4)), ("id-min", 1)]
    header = ["Set", "Fold", "`align-words`", "fast_align", "mkcls and GIZA++"]
    print_table(header, (measure_row(*case) for case in cases))


def _time_functions(fold: Fold) -> float:
    fold.compute_bleu(tune=False)  # loads the kernels
    started = time.process_time()
    fold.compute_bleu()
    return time.process_time() - started


def speed(data: Path, temporary_directory: Path) -> None:
    """Training on fold 1's pairs and translating its 2,000 sentences."""

    def measure_row(name: str, pairs: int) -> list[object]:
        fold = Fold(data, name, temporary_directory, pairs=pairs)
        functions = _time_functions(fold)
        costs = [
            _run_command("train", fold.files, fold.model, tune) for tune in ("--no-tune", "--tune")
        ]
        for text in (
            fold.source,
            _write_lines(temporary_directory / "one", _read_lines(fold.source)[:1]),
        ):
            costs.append(measure(CORPUSBUILD, "translate", fold.model, text, "--jobs", 1))
        return [
            name,
            f"{pairs:,}",
            *map(_format_cost, costs),
            f"{functions:.1f} s",
            _format_size(fold.model),
        ]

    header = ["Set", "Pairs", "`train --no-tune`", "`train`", "`translate`", "One line"]
    header += ["`train()` and `translate()`", "Model"]
    print_table(header, (measure_row(name, pairs) for name in SETS for pairs in (300, 10_000)))


def _generate_pairs(pairs: int, stem: Path) -> list[Path]:
    """Independent words by Zipf's law, 20 a sentence on average, and a noisy translation.

    Real text repeats itself more, so it has fewer distinct n-grams and word pairs than this.
    """
    letters = np.random.default_rng(0).integers(97, 123, (3, _SYNTHETIC_TYPES, 7), np.uint8)
    words = letters.view("S7")[..., 0].astype(str).astype(object)
    random, probabilities = (
        np.random.default_rng(pairs),
        (np.arange(_SYNTHETIC_TYPES) + 2.7) ** -1.15,
    )
    lengths = np.clip(random.gamma(4, 5, pairs).round().astype(int), 1, 80)
    source = random.choice(_SYNTHETIC_TYPES, lengths.sum(), p=probabilities / probabilities.sum())
    target = words[1 + (random.random(len(source)) < 0.2), source]  # two senses a word
    positions = np.arange(len(source)) + 2 * random.random(len(source))  # some neighbours swap
    target = target[np.lexsort((positions, np.repeat(np.arange(pairs), lengths)))]
    splits = np.cumsum(lengths)[:-1]
    return [
        _write_lines(
            stem.with_suffix(code),
            [" ".join(measure_row) for measure_row in np.split(text, splits)],
        )
        for code, text in ((".en", words[0, source]), (".de", target))
    ]


def scale(data: Path, temporary_directory: Path) -> None:
    """Default training on ever more invented pairs, and translating 2,000 new sentences."""
    Fold(
        data, SETS[0], temporary_directory, pairs=1000
    ).compute_bleu()  # so that no timing includes compiling
    test, model = (
        _generate_pairs(FOLD_LINES, temporary_directory / "test")[0],
        temporary_directory / "model",
    )

    def measure_row(pairs: int) -> list[object]:
        costs = [
            _run_command("train", _generate_pairs(pairs, temporary_directory / "invented"), model)
        ]
        costs.append(measure(CORPUSBUILD, "translate", model, test, "--jobs", 1))
        return [f"{pairs:,}", *map(_format_cost, costs), _format_size(model)]

    print_table(
        ["Pairs", "`train`", "`translate`", "Model"], map(measure_row, [10**4, 10**5, 10**6])
    )


def aligning(data: Path, temporary_directory: Path) -> None:
    """Word alignment of 100,000 invented pairs."""
    if not shutil.which("fast_align"):
        return print("Skipped: fast_align is not on PATH.")
    files = _generate_pairs(10**5, temporary_directory / "invented")
    own, peer = (
        _run_command("align-words", files, temporary_directory / "links"),
        _run_fast_align(files, temporary_directory / "links"),
    )
    header = ["`align-words`", "fast_align, forward", "fast_align, reverse", "atools"]
    print_table(header, [map(_format_cost, [own, *peer])])


if __name__ == "__main__":
    run_sections(speed, scale, aer, aligning, tuning, links)
