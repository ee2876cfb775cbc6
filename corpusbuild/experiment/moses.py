"""The Moses engine: train-model.perl with our class files, lmplz, MERT and the decoder."""

import re
import shutil
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from clustering.classfile import format_classes
from corpusbuild.classes.induction import ClassLevels
from corpusbuild.core.errors import InputError
from corpusbuild.experiment.options import CrossvalOptions
from corpusbuild.experiment.programs import (
    MosesInstallation,
    check_shell_safe,
    create_step_error,
    run_program,
    write_tokens,
)
from corpusbuild.formats.io.lines import read_lines
from corpusbuild.text.characters import split_at_ascii_spaces
from corpusbuild.text.escaping import escape, escape_once, unescape
from corpusbuild.text.length_limits import MAX_RATIO, MAX_TOKENS, get_length_violation
from corpusbuild.text.preprocessor import Preprocessor

Sentences = Sequence[list[str]]
TokenPairs = Sequence[tuple[list[str], list[str]]]

_SIDES = ("src", "tgt")
_SYMMETRISATION = "grow-diag-final-and"
_REORDERING = "msd-bidirectional-fe"
_ALIGNMENT = f"model/aligned.{_SYMMETRISATION}"
# train-model.perl's steps, with a file that each must write. Step 8 is for factored models.
_STEPS = {
    1: ("corpus", "corpus/src-tgt-int-train.snt"),
    2: ("giza", "giza.tgt-src/tgt-src.A3.final.gz"),
    3: ("symmetrise", _ALIGNMENT),
    4: ("lexicon", "model/lex.f2e"),
    5: ("extract", "model/extract.sorted.gz"),
    6: ("score", "model/phrase-table.gz"),
    7: ("reordering", f"model/reordering-table.wbe-{_REORDERING}.gz"),
    9: ("configure", "model/moses.ini"),
}
_CLASSES_READ = re.compile(rb"Read classes: #words: \d+ +#classes: (\d+)")
_MAX_TUNING_PAIRS = 500
_MIN_TUNING_PAIRS = 20
_TUNING_DIVISOR = 10  # at most one pair in this many
_TUNING_ITERATIONS = 10


class MosesEngine:
    """One fold. Its text and language model are written once, to the temporary `directory`."""

    def __init__(
        self,
        pairs: TokenPairs,
        mono: Sentences,
        test: Sentences,
        target: Preprocessor,
        options: CrossvalOptions,
        installation: MosesInstallation,
        directory: Path,
    ):
        check_shell_safe(directory, "the temporary directory (set TMPDIR)")
        self.options, self.installation, self.directory = options, installation, directory
        self.notes: list[str] = []
        self.test_lines, self.target = len(test), target
        # Text that is escaped throughout goes as it is; all other text is escaped reversibly.
        words = set(chain.from_iterable(chain(*pairs, mono, test)))
        self.escapes = any(escape_once(word) != word for word in words)
        training, tuning = self._hold_out(pairs)
        self.tunes = bool(tuning)
        self.vocabularies = [{word for pair in training for word in pair[side]} for side in (0, 1)]
        for side, name in enumerate(_SIDES):
            self._write(f"corpus.{name}", [pair[side] for pair in training])
            self._write(f"tuning.{name}", [pair[side] for pair in tuning])
        self._write("lm.txt", [*(target for _, target in training), *mono])
        self._write("test.src", test)
        (directory / "bin").mkdir()
        # The script insists on a program named mkcls, though it skips it when classes exist.
        unused = {"mkcls": installation.programs["lmplz"]}
        for name, program in (installation.aligner | unused).items():
            (directory / "bin" / name).symlink_to(program)

    def translate(
        self,
        source_classes: ClassLevels,
        target_classes: ClassLevels,
        seed: int,
        logs: Path,
    ) -> tuple[list[str], Sequence[str]]:
        """Train a system with these classes, and return its translations and notes."""
        if not (self.directory / "lm.arpa").exists():
            self._build_language_model(logs)
        root = self.directory / "system"  # new each time, or the script would reuse old alignments
        self._train(root, (source_classes, target_classes), logs)
        shutil.copyfile(root / _ALIGNMENT, logs / "alignment.txt")
        config = self._tune(root, seed, logs) if self.tunes else root / "model/moses.ini"
        translations = self._decode(config, logs)
        shutil.rmtree(root)
        return translations, self.notes

    def _hold_out(self, pairs: TokenPairs) -> tuple[TokenPairs, TokenPairs]:
        valid = [pair for pair in pairs if not get_length_violation(*map(len, pair))]
        limits = f"GIZA++'s limits ({MAX_TOKENS} tokens, a length ratio of {MAX_RATIO:g})"
        if not valid:
            raise InputError(f"no training pair is within {limits}")
        if len(valid) < len(pairs):
            self.notes.append(f"Training pairs left out for {limits}: {len(pairs) - len(valid)}.")
        held_out = min(_MAX_TUNING_PAIRS, len(valid) // _TUNING_DIVISOR)
        if self.options.tune and held_out >= _MIN_TUNING_PAIRS:
            self.notes.append(f"Moses was tuned on the last {held_out} training pairs, held out.")
            return valid[:-held_out], valid[-held_out:]
        if self.options.tune:
            self.notes.append("There are too few pairs to tune Moses, so it has default weights.")
        return valid, []

    def _escape(self, word: str) -> str:
        return escape(word) if self.escapes else word

    def _write(self, name: str, sentences: Sentences) -> None:
        write_tokens(self.directory / name, (map(self._escape, words) for words in sentences))

    def _build_language_model(self, logs: Path) -> None:
        log, model = logs / "lmplz.log", self.directory / "lm.arpa"
        command = [self.installation.programs["lmplz"], "-o", self.options.lm_order]
        command += ["--discount_fallback", "-S", "1G", "-T", self.directory]
        command += ["--text", "lm.txt", "--arpa", model]
        run_program("lmplz", command, log, self.directory, outputs=[model])
        if b"Substituting fallback discounts" in log.read_bytes():
            self.notes.append("The text is so small that lmplz used its fallback discounts.")

    def _train(self, root: Path, classes: Sequence[ClassLevels], logs: Path) -> None:
        labels = [self._write_classes(root, side, classes[side]) for side in (0, 1)]
        command = [self.installation.programs["train-model.perl"], "-root-dir", root]
        command += ["-corpus", self.directory / "corpus", "-f", _SIDES[0], "-e", _SIDES[1]]
        command += ["-external-bin-dir", self.directory / "bin", "-cores", 1]
        command += ["-alignment", _SYMMETRISATION, "-reordering", _REORDERING]
        command += ["-max-phrase-length", self.options.phrase_length]
        command += ["-lm", f"0:{self.options.lm_order}:{self.directory / 'lm.arpa'}:8"]
        command += ["-mgiza", "-mgiza-cpus", 1] if self.installation.is_mgiza else []
        for number, (name, expected_file) in _STEPS.items():
            step, log = f"train-model.perl step {number} ({name})", logs / f"{number}-{name}.log"
            run_program(
                step, [*command, "-do-steps", number], log, root, outputs=[root / expected_file]
            )
            if name == "giza":
                check_classes_read(step, log, labels)

    def _write_classes(self, root: Path, side: int, classes: ClassLevels) -> int:
        """Return the number of labels. GIZA++ gives NULL the class of a word outside the corpus."""
        known, level = self.vocabularies[side], classes[0] if classes else {}
        labels = {self._escape(w): label for w, label in level.items() if w in known}
        path = root / "corpus" / f"{_SIDES[side]}.vcb.classes"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(format_classes(labels))
        return len(set(labels.values()))

    def _tune(self, root: Path, seed: int, logs: Path) -> Path:
        programs, config = self.installation.programs, root / "mert" / "moses.ini"
        command: list[object] = [programs["mert-moses.pl"]]
        command += [self.directory / f"tuning.{side}" for side in _SIDES]
        command += [programs["moses"], root / "model/moses.ini", "--working-dir", root / "mert"]
        command += ["--mertdir", programs["moses"].parent, f"--mertmertargs=-r {seed} "]
        command += [f"--maximum-iterations={_TUNING_ITERATIONS}"]
        command += [f"--decoder-flags=-distortion-limit {self.options.distortion_limit}"]
        run_program("mert-moses.pl", command, logs / "mert.log", root, outputs=[config])
        return config

    def _decode(self, config: Path, logs: Path) -> list[str]:
        step, log, output = "the Moses decoder", logs / "decode.log", self.directory / "test.tgt"
        command = [self.installation.programs["moses"], "-f", config, "-i", "test.src"]
        command += ["-distortion-limit", self.options.distortion_limit]
        run_program(step, command, log, self.directory, stdout=output)
        lines = [unescape(line) if self.escapes else line for line in read_lines(output)]
        if len(lines) != self.test_lines:
            raise create_step_error(step, f"it wrote {len(lines)} lines for {self.test_lines}", log)
        return [self.target.detokenize(split_at_ascii_spaces(line)) for line in lines]


def check_classes_read(step: str, log: Path, labels: Sequence[int]) -> None:
    """GIZA++ trains on without its class files. Its log counts their labels, and its own `0`."""
    counts = [int(count) - 1 for count in _CLASSES_READ.findall(log.read_bytes())]
    if set(counts) != set(labels) or len(counts) < 2 * len(labels):
        given = " and ".join(map(str, labels))
        problem = f"the class files have {given} classes, but GIZA++ read {counts or 'none'}"
        raise create_step_error(step, problem, log)
