"""Finding and running Moses, GIZA++ and mkcls."""

import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from corpusbuild.core.errors import ToolError
from corpusbuild.experiment.options import CrossvalOptions
from corpusbuild.formats.io.output import open_output

_SHELL_SAFE = re.compile(r"[\w@%+=,./-]+")
_OWN_MKCLS = re.compile(rb"corpusbuild|clustering\.mkcls")
_SCRIPT_BYTES = 4096
_LOG_TAIL_BYTES = 4096


class MosesInstallation(NamedTuple):
    home: Path
    aligner: dict[str, Path]  # its programs, under the names that train-model.perl looks for

    @property
    def is_mgiza(self) -> bool:
        return "mgiza" in self.aligner

    @property
    def programs(self) -> dict[str, Path]:
        """The programs that are called directly."""
        scripts = self.home / "scripts" / "training"
        return {
            **{name: self.home / "bin" / name for name in ("moses", "lmplz")},
            **{name: scripts / name for name in ("train-model.perl", "mert-moses.pl")},
        }


def find_moses(options: CrossvalOptions) -> MosesInstallation:
    """Check the installation before any work starts."""
    home = _get_moses_home(options)
    if home is None:
        raise ToolError(
            "--engine moses needs Moses's directory: give --moses DIR or set MOSES_HOME"
        )
    check_shell_safe(home, "Moses's directory")
    giza = _find_program(["GIZA++"], options)
    paths = (
        {"GIZA++": giza, "snt2cooc.out": _find_program(["snt2cooc.out"], options)}
        if giza or not (mgiza := _find_program(["mgiza", "mgizapp"], options))
        else {
            "mgiza": mgiza,
            "snt2cooc": _find_program(["snt2cooc"], options),
            "merge_alignment.py": _find_program(["merge_alignment.py"], options),
        }
    )
    moses = MosesInstallation(home, {name: path for name, path in paths.items() if path})
    for path in moses.programs.values():
        if not os.access(path, os.X_OK):
            raise ToolError(f"{home} is not a built Moses: it has no {path.relative_to(home)}")
    if missing := [name for name in paths if name not in moses.aligner]:
        raise ToolError(
            f"--engine moses needs GIZA++ or MGIZA, and cannot find {' or '.join(missing)}; "
            "give their directory with --giza DIR"
        )
    return moses


def find_mkcls(options: CrossvalOptions) -> Path:
    """The real mkcls. Ours may be installed under its name, and would be compared with itself."""
    path = _find_program(["mkcls"], options)
    if path is None:
        raise ToolError(
            "--compare mkcls needs the mkcls program of giza-pp; put it on PATH or give its "
            "directory with --giza DIR (the method exchange has the same criterion)"
        )
    with path.open("rb") as file:
        start = file.read(_SCRIPT_BYTES)
    if path.name.startswith("corpusbuild") or (start[:2] == b"#!" and _OWN_MKCLS.search(start)):
        raise ToolError(
            f"the mkcls found is corpusbuild's own drop-in ({path}), not the real program; "
            "give the real one's directory with --giza DIR, or compare exchange"
        )
    return path


def _get_moses_home(options: CrossvalOptions) -> Path | None:
    home = options.moses or os.environ.get("MOSES_HOME")
    return Path(home).expanduser().resolve() if home else None


def _find_program(names: Sequence[str], options: CrossvalOptions) -> Path | None:
    directories = os.get_exec_path()
    if options.giza:
        directories = [str(Path(options.giza).expanduser())]
    elif home := _get_moses_home(options):
        directories = [str(home / "tools"), *directories]
    paths = (shutil.which(name, path=os.pathsep.join(directories)) for name in names)
    return next((Path(path).resolve() for path in paths if path), None)


def check_shell_safe(path: Path, role: str) -> None:
    """Moses's scripts hand paths to a shell without quoting them."""
    if not _SHELL_SAFE.fullmatch(str(path)):
        raise ToolError(
            f"Moses's scripts cannot use {role}, {path}, because of a space or a special "
            "character in its path"
        )


def write_tokens(path: Path, sentences: Iterable[Iterable[str]]) -> None:
    with open_output(path) as file:
        file.writelines(" ".join(words) + "\n" for words in sentences)


def run_program(
    step: str,
    command: Sequence[object],
    log: Path,
    directory: Path,
    *,
    stdout: Path | None = None,
    outputs: Sequence[Path] = (),
) -> None:
    """Run one step in `directory`. These programs may fail and exit 0, so `outputs` are checked."""
    arguments = list(map(str, command))
    # GIZA++ crashes without USER, and the scripts expect `sort` to order bytes.
    environment = {**os.environ, "USER": os.environ.get("USER") or "corpusbuild", "LC_ALL": "C"}
    log.parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as files:
        log_file = files.enter_context(log.open("wb", buffering=0))
        log_file.write(os.fsencode(shlex.join(arguments) + "\n"))
        status = subprocess.call(
            arguments,
            cwd=directory,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=files.enter_context(stdout.open("wb")) if stdout else log_file,
            stderr=log_file,
        )
    if status:
        cause = f"exit status {status}" if status > 0 else f"signal {-status}"
        raise create_step_error(step, f"{cause}, after the line {_read_last_line(log)!r}", log)
    for path in outputs:
        if not path.is_file() or not path.stat().st_size:
            raise create_step_error(step, f"it wrote no {path.name}", log)


def create_step_error(step: str, problem: str, log: Path) -> ToolError:
    return ToolError(f"{step} failed: {problem}; see {log}")


def _read_last_line(log: Path) -> str:
    tail = log.read_bytes()[-_LOG_TAIL_BYTES:].decode(errors="backslashreplace")
    return tail.strip().splitlines()[-1]
