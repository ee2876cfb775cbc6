"""`corpusbuild-mkcls`: a drop-in replacement for the mkcls command line."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from clustering.classfile import format_cats, format_classes
from clustering.errors import ClusteringError
from clustering.settings import DEFAULT_METHOD, DEFAULT_ROUNDS, METHODS, ClusteringSettings
lazy from clustering.counts import count_bigram_lines, count_file
lazy from clustering.methods import cluster_counts

METHOD_VARIABLE = "CORPUSBUILD_CLASS_METHOD"

USAGE = f"""\
usage: corpusbuild-mkcls [-cN] [-nN] [-rN] [-mN] -pTEXT [-VFILE] [opt]

Make word classes, with the flags and the files of mkcls. A value is glued to its flag.

  -cN     number of classes, which are numbered from 2 (default 100)
  -pTEXT  tokenised text, one sentence a line, in any encoding (default: train)
  -PFILE  read `count word word` lines in place of a text
  -VFILE  write FILE and FILE.cats (default: the classes go to standard output)
  -nN     rounds of the search, of which the best is kept (at least {DEFAULT_ROUNDS} are run)
  -rN     random seed
  -mN     put words seen fewer than N times in class 1

Flags that steer mkcls's own search or log are accepted and ignored; -h, -l and -y are refused.
The variable {METHOD_VARIABLE} picks the method: {", ".join(METHODS)}.

example: corpusbuild-mkcls -c50 -n2 -pcorpus.ms -Vms.vcb.classes opt
"""

_MODES = {"opt", "izr-opt", "meta-opt"}
_SUPPORTED_FLAGS = "cnrmpPV"
_IGNORED_FLAGS = "aisMvwkeNoO"
_REFUSED_FLAGS = {
    "h": "pinning words to classes",
    "l": "the leave-one-out criterion",
    "y": "mkcls's second alternative criterion",
}


class MkclsJob(NamedTuple):
    """A parsed command line."""

    source: Path
    is_bigrams: bool
    output: Path | None
    settings: ClusteringSettings


def _parse_flags(arguments: Sequence[str]) -> dict[str, str]:
    """Map each flag's letter to its value, in the order of their last occurrence."""
    flags: dict[str, str] = {}
    remaining = list(arguments)
    while remaining:
        argument = remaining.pop(0)
        letter, value = argument[1:2], argument[2:]
        if not argument.startswith("-"):
            # mkcls takes any last word for `opt`. Any other is a value detached from its flag.
            if argument.lower() not in _MODES and (remaining or flags.get("V") == ""):
                raise ClusteringError(f"{argument!r} follows no flag; write -VFILE, with no space")
        elif letter in _REFUSED_FLAGS:
            raise ClusteringError(f"-{letter} ({_REFUSED_FLAGS[letter]}) is not supported")
        elif not letter or letter not in _SUPPORTED_FLAGS + _IGNORED_FLAGS:
            raise ClusteringError(f"{argument} is not a flag of mkcls; see --help")
        elif letter == "e" or argument.lower() == "-iother":
            del remaining[:1]  # these two take the next argument as well
        elif not value and letter in _SUPPORTED_FLAGS and letter != "V":
            raise ClusteringError(f"{argument} needs its value glued to it, as in -c50 or -pTEXT")
        else:
            flags.pop(letter, None)
            flags[letter] = value
    return flags


def parse_arguments(arguments: Sequence[str], method: str) -> MkclsJob:
    """Parse mkcls's command line, with its defaults."""
    flags = _parse_flags(arguments)

    def parse_integer(letter: str, default: int) -> int:
        try:
            return int(flags.get(letter, default))
        except ValueError:
            raise ClusteringError(f"-{letter} takes a number, not {flags[letter]!r}") from None

    if not (class_count := parse_integer("c", 100)):
        raise ClusteringError("-c0: the number of classes must be at least 2")
    settings = ClusteringSettings(
        classes=class_count,
        method=method,
        seed=parse_integer("r", 1) % 2**32,
        min_count=max(parse_integer("m", 1), 1),
        rounds=max(parse_integer("n", 1), DEFAULT_ROUNDS),
    )
    source = next((letter for letter in reversed(flags) if letter in "pP"), "p")
    output = Path(flags["V"]) if flags.get("V") else None
    return MkclsJob(Path(flags.get(source, "train")), source == "P", output, settings)


def _is_stream(path: Path) -> bool:
    """Return whether `path` is a device or a pipe: it is written directly, with no `.cats`."""
    return path.parent in (Path("/dev"), Path("/dev/fd")) or path.is_fifo()


def _check_output_files(output: Path, source: Path) -> list[Path]:
    """Return the paths of the class file and its `.cats`, if both can be written."""
    files = [output.resolve(), Path(f"{output}.cats").resolve()]
    for file in files:
        if not file.parent.is_dir():
            raise ClusteringError(f"cannot write {output}: there is no directory {file.parent}")
        if file.is_dir():
            raise ClusteringError(f"cannot write {file}: it is a directory")
        if not os.access(file.parent, os.W_OK):
            raise ClusteringError(f"cannot write {output}: its directory is read-only")
        if file.exists() and file.samefile(source):
            raise ClusteringError(f"cannot write {file}: it is the input")
    return files


def _write_atomically(contents: dict[Path, bytes]) -> None:
    """Write all the files or none. The first appears last: train-model.perl looks only for it."""
    partials = {
        path: path.with_name(f".mkcls-{os.getpid()}-{i}") for i, path in enumerate(contents)
    }
    with ExitStack() as cleanup:
        for path, partial in partials.items():
            cleanup.callback(partial.unlink, missing_ok=True)
            try:
                partial.write_bytes(contents[path])
            except OSError as error:
                raise ClusteringError(f"cannot write {path}: {error.strerror}") from None
        for path in reversed(partials):
            partials[path].replace(path)


def run_job(job: MkclsJob) -> str:
    """Cluster, write the outputs, and return a line for the log."""
    files = []
    if job.output and not _is_stream(job.output):
        files = _check_output_files(job.output, job.source)
    if job.is_bigrams:
        with job.source.open("rb") as lines:
            counts = count_bigram_lines(lines, job.source)
    else:
        counts = count_file(job.source)
    word_classes = cluster_counts(counts, job.settings)
    classes = word_classes.classes
    content = format_classes(classes)
    if files:
        cats = format_cats(classes, job.settings.classes)
        _write_atomically({files[0]: content, files[1]: cats})
    elif job.output:
        job.output.write_bytes(content)
    else:
        sys.stdout.buffer.write(content)
        sys.stdout.flush()
    return (
        f"{len(classes):,} words in {len(set(classes.values()))} classes "
        f"by {job.settings.method}; end-pp: {word_classes.perplexity:.3f}"
    )


def main() -> None:
    arguments = sys.argv[1:]
    if "--help" in arguments or arguments == ["-h"]:
        print(USAGE, end="")
        return
    # Nothing here multiplies matrices, and starting BLAS's threads costs time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The run creates almost no reference cycles, and traversing Numba's objects is slow.
    gc.disable()
    try:
        job = parse_arguments(arguments, os.environ.get(METHOD_VARIABLE) or DEFAULT_METHOD)
        print(run_job(job), file=sys.stderr)
    except ClusteringError as error:
        sys.exit(f"mkcls: error: {error}")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # as Python's manual advises
        sys.exit(1)
    except OSError as error:
        sys.exit(f"mkcls: error: {error.filename or 'output'}: {error.strerror}")
    except MemoryError:
        sys.exit("mkcls: error: out of memory")
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()  # avoids that traversal at interpreter exit
