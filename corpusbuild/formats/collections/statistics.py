"""Coverage statistics of reading a collection: the text retained, and what was skipped and why."""

from dataclasses import dataclass, field

from corpusbuild.core.schema import declare_schema

LOW_COVERAGE = 0.2  # fraction of a document's visible text
_MAX_NAMED_FILES = 200
_SUMMARY_NAMED_FILES = 5


@declare_schema("documents visible_characters retained_characters")
@dataclass
class FormatCoverage:
    """The totals of one format."""

    documents: int = 0
    visible_characters: int = 0
    retained_characters: int = 0

    @property
    def retained_fraction(self) -> float:
        return self.retained_characters / max(self.visible_characters, 1)


@declare_schema("path formats skipped boilerplate_paragraphs problem_count problems")
@dataclass
class CollectionStatistics:
    """Filled in by `read_collection`, and complete when its iterator ends."""

    path: str = ""
    formats: dict[str, FormatCoverage] = field(default_factory=dict)  # by format name
    skipped: dict[str, int] = field(default_factory=dict)  # files and records, by reason
    boilerplate_paragraphs: int = 0
    problem_count: int = 0  # files and records that gave little text or none
    problems: list[str] = field(default_factory=list)  # the first of them, as "name: cause"

    def add_document(
        self, format_name: str, name: str, retained: int, dropped: int, warning: str = ""
    ) -> None:
        """Count a document with `retained` and `dropped` characters."""
        if (coverage := self.formats.get(format_name)) is None:
            coverage = self.formats[format_name] = FormatCoverage()
        coverage.documents += 1
        coverage.visible_characters += retained + dropped
        coverage.retained_characters += retained
        if warning or not retained:
            self.add_problem(f"{name}: {warning or 'has no text'}")
        elif retained < LOW_COVERAGE * (retained + dropped):
            self.add_problem(f"{name}: {retained / (retained + dropped):.0%} of its text was kept")

    def add_skipped(self, reason: str, count: int = 1) -> None:
        self.skipped[reason] = self.skipped.get(reason, 0) + count

    def add_problem(self, description: str) -> None:
        self.problem_count += 1
        if len(self.problems) < _MAX_NAMED_FILES:
            # A file name may hold bytes that are not text.
            self.problems.append(description.encode(errors="backslashreplace").decode())

    def summary(self) -> str:
        """Return one line for the collection, and an indented line for each kind of loss."""
        formats = "; ".join(
            f"{coverage.documents:,} {name} document{'s' * (coverage.documents != 1)}, "
            f"{coverage.retained_fraction:.1%} of the visible text kept"
            for name, coverage in self.formats.items()
        )
        lines = [f"{self.path}: {formats or 'no documents'}"]
        if self.skipped:
            counts = ", ".join(f"{count:,} {reason}" for reason, count in self.skipped.items())
            lines.append(f"skipped: {counts}")
        if self.boilerplate_paragraphs:
            lines.append(f"boilerplate removed: {self.boilerplate_paragraphs:,} paragraphs")
        lines += self.problems[:_SUMMARY_NAMED_FILES]
        if (unnamed := self.problem_count - _SUMMARY_NAMED_FILES) > 0:
            lines.append(f"and {unnamed:,} more with little or no text")
        return "\n  ".join(lines)
