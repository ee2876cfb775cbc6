"""Errors that a user can correct. The command line prints them as one message."""

from pathlib import Path


class CorpusbuildError(Exception):
    """Base of every error that corpusbuild raises on purpose."""


class InputError(CorpusbuildError):
    """A file is missing, empty or malformed."""

    def __init__(self, problem: str, path: Path | str | None = None, line: int | None = None):
        super().__init__(problem, path, line)
        self.problem, self.path, self.line = problem, path, line

    def __str__(self) -> str:
        if self.path is None:
            return self.problem
        location = f"{self.path}:{self.line}" if self.line else self.path
        return f"{location}: {self.problem}"


class OptionError(CorpusbuildError):
    """An option has a value that cannot work."""


class OutputError(CorpusbuildError):
    """A result cannot be written, or writing it would destroy something."""


class ToolError(CorpusbuildError):
    """An external program, an extra or a cluster is missing or has failed."""
