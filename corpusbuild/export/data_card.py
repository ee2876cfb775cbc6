"""The rows and the data card of a Hugging Face dataset directory."""

import json
from pathlib import Path

import corpusbuild
from corpusbuild.core.records import SentencePair
from corpusbuild.export.options import ExportOptions
from corpusbuild.export.result import ExportResult
from corpusbuild.filtering.rejection_log import describe_reason
from corpusbuild.formats.io.output import open_output

DATA_CARD_FILE = "README.md"
SPLIT_NAMES = {"corpus": "train", "dev": "validation", "test": "test"}
ROW_PROTOTYPE = SentencePair("", "", 0.0)  # has every column's type


def to_dataset_row(pair: SentencePair, codes: list[str]) -> dict[str, object]:
    """Return `pair` as a row of the `Translation` feature of `datasets`, with its score or null."""
    return {"translation": {codes[0]: pair.source, codes[1]: pair.target}, "score": pair.score}


def write_data_card(
    directory: Path, result: ExportResult, options: ExportOptions, files: dict[str, str]
) -> None:
    """Write the card, whose YAML header gives `datasets` the columns and each split's file."""
    codes = json.dumps(result.langs)  # quoted, since YAML reads `no` as false
    lines = ["---", f"language: {codes}", "task_categories: [translation]"]
    lines += ["configs:", "- config_name: default", "  data_files:"]
    lines += [f"  - {{split: {SPLIT_NAMES[split]}, path: {name}}}" for split, name in files.items()]
    lines += ["dataset_info:", "  features:", "  - name: translation"]
    lines += [f"    dtype: {{translation: {{languages: {codes}}}}}"]
    lines += ["  - {name: score, dtype: float64}"]
    lines += ["---", "", f"# Parallel corpus, {'-'.join(result.langs)}", ""]
    lines += [
        f"corpusbuild {corpusbuild.__version__} exported {result.kept:,} of {result.read:,} "
        "pairs. A row has both sides in `translation`, and any alignment score in `score`."
    ]
    counts = {SPLIT_NAMES[split]: f"{size:,}" for split, size in result.written.items()}
    lines += _format_table("Splits", "Split | Pairs", counts)
    counts = {describe_reason(reason): f"{count:,}" for reason, count in result.dropped.items()}
    lines += _format_table("Dropped pairs", "Reason | Pairs", counts or {"any": "0"})
    settings = {
        name: f"`{json.dumps(value)}`" for name, value in options.get_dataset_settings().items()
    }
    lines += _format_table("Settings", "Option | Value", settings)
    with open_output(directory / DATA_CARD_FILE) as file:
        file.write("\n".join(lines) + "\n")


def _format_table(title: str, header: str, rows: dict[str, str]) -> list[str]:
    body = (" | ".join(cell.replace("|", "\\|") for cell in row) for row in rows.items())
    return ["", f"## {title}", "", *(f"| {row} |" for row in (header, "--- | ---", *body))]
