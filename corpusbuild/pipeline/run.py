"""Recipe execution. A job is skipped when the run directory already holds its outputs."""

import datetime
import json
import platform
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import corpusbuild
from corpusbuild.core.code_version import compute_code_hash, get_library_versions
from corpusbuild.core.errors import InputError
from corpusbuild.core.parallel import Workers
from corpusbuild.core.progress import log
from corpusbuild.core.results import StageResult
from corpusbuild.core.schema import decode_record, encode_record
from corpusbuild.formats.collections.document_cache import cache_documents
from corpusbuild.formats.collections.files import expand_glob, get_glob_root, is_glob
from corpusbuild.formats.io.checksums import compute_checksum
from corpusbuild.pipeline.checks import check_files
from corpusbuild.pipeline.job import Job, Recipe
from corpusbuild.pipeline.manifest import JobRecord, hash_json
from corpusbuild.pipeline.recipe import load_recipe
from corpusbuild.pipeline.result import REPORT, RESULTS, RunResult
from corpusbuild.pipeline.run_directory import RunDirectory, open_run_directory
from corpusbuild.pipeline.stages import STAGES
from corpusbuild.report.pages import write_report


def run_recipe(path: Path | str, overrides: Mapping[str, Any] | None = None) -> RunResult:
    """Run a recipe file. `overrides` has keys such as `output`, `seed` or `crossval.folds`."""
    recipe = load_recipe(path, overrides)
    jobs = [job for stage in recipe.stages for job in stage.plan_jobs(recipe)]
    start_index = _get_stage_index(recipe.start)
    pending = [job for job in jobs if _get_stage_index(job.name) >= start_index]
    check_files(recipe, pending)
    workers = Workers(recipe.run.jobs, recipe.run.scheduler, recipe.run.temp_dir)
    with (
        open_run_directory(recipe.directory) as directory,
        workers,
        cache_documents(workers.temporary_directory),
    ):
        runner = _JobRunner(recipe, directory, workers)
        runner.check_ownership(pending)
        for job in jobs[: len(jobs) - len(pending)]:
            runner.check_inputs_unchanged(job)
            runner.load_result(job)
        try:
            empty_job = next((job.name for job in pending if not runner.run_job(job)), None)
        finally:
            runner.publish_report()  # also after a failure, when the old report would mislead
        runner.log_warnings(empty_job)
    return RunResult(recipe.directory, runner.results, tuple(runner.reused), empty_job)


class _JobRunner:
    def __init__(self, recipe: Recipe, directory: RunDirectory, workers: Workers):
        self.recipe, self.directory, self.workers = recipe, directory, workers
        self.records = directory.manifest.jobs
        self.results: dict[str, StageResult] = {}
        self.reused: list[str] = []
        self._checksums: dict[Path, str] = {}

    def check_ownership(self, jobs: list[Job]) -> None:
        """Fail before any work if `jobs` would overwrite a file that the run does not own."""
        names = [REPORT]
        for job in jobs:
            names += self.records.get(job.name, JobRecord()).outputs
            names += [name for name in job.outputs if (self.directory.path / name).is_file()]
        self.directory.check_ownership(dict.fromkeys(names))

    def check_inputs_unchanged(self, job: Job) -> None:
        """Fail if the output of an optional `job` before `start` hides an edit of its bitext."""
        if job.stage.is_optional:
            for path in self.recipe.get_bitext(job.stage):
                if compute_checksum(path) not in self.records[job.name].inputs.values():
                    raise InputError(
                        f"has changed since {job.name} ran; use --start {job.name}", path
                    )

    def load_result(self, job: Job) -> bool:
        """Load the stored result of `job` if its outputs are unmodified; return whether it did."""
        if job.name in self.records and self.directory.is_intact(self.records[job.name]):
            stored = json.loads((self.directory.path / _get_result_file(job)).read_bytes())
            self.results[job.name] = decode_record(job.result_type, stored)
            self.reused.append(job.name)
        return job.name in self.reused

    def run_job(self, job: Job) -> bool:
        """Run `job` unless it is up to date. Returns whether any text remains for the next."""
        for path in set(job.inputs) - self._checksums.keys():
            self._checksums[path] = _compute_input_checksum(path)
        fingerprint = self._compute_fingerprint(job)
        record = self.records.get(job.name)
        if record and record.fingerprint == fingerprint and self.load_result(job):
            log.info(f"== {job.name}: unchanged, so skipped")
        else:
            log.info(f"== {job.name}")
            self._execute_job(job, fingerprint)
        is_mined_next = job.name == "align-sentences" and self.recipe.has_stage("mine")
        return is_mined_next or next(iter(self.results[job.name].get_counts().values())) > 0

    def publish_report(self) -> None:
        if self.results:
            title = self.recipe.run.title or f"Corpus report: {' and '.join(self.recipe.run.langs)}"
            sections = {name.removeprefix("cluster-"): r for name, r in self.results.items()}
            write_report(sections, self.directory.create_staging() / REPORT, title)
            self.directory.publish("report", JobRecord())

    def log_warnings(self, empty_job: str | None) -> None:
        if empty_job:
            log.warning(f"{empty_job} left nothing, so the run ends there")
        first_executed = min(
            map(_get_stage_index, self.results.keys() - self.reused), default=len(STAGES)
        )
        stale = [
            name
            for name, record in self.records.items()
            if record.inputs
            and name not in self.results
            and _get_stage_index(name) > first_executed
        ]
        if stale:
            log.warning(f"the files of {', '.join(stale)} are from an earlier run, not this one")

    def _compute_fingerprint(self, job: Job) -> str:
        """Moving the inputs changes nothing, but a file's name can decide its format or its id."""

        def describe_path(path: Path) -> list[str]:
            return [path.name if path.is_file() else "", self._checksums[path]]

        dependencies = [compute_code_hash(), job.settings, job.inputs]
        return hash_json(json.dumps(dependencies, default=describe_path))

    def _execute_job(self, job: Job, fingerprint: str) -> None:
        started, staging = time.monotonic(), self.directory.create_staging()
        result = job.execute(staging, self.workers)
        result_path = staging / _get_result_file(job)
        result_path.parent.mkdir()
        result_path.write_text(json.dumps(encode_record(result)) + "\n", encoding="utf-8")
        record = JobRecord(
            fingerprint=fingerprint,
            settings=json.loads(json.dumps(job.settings, default=str)),
            inputs={str(path): self._checksums[path] for path in job.inputs},
            counts=result.get_counts(),
            versions={"corpusbuild": corpusbuild.__version__, "python": platform.python_version()}
            | {"code": compute_code_hash(), **get_library_versions()},
            finished=datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds"),
            seconds=round(time.monotonic() - started, 2),
        )
        self.directory.publish(job.name, record)
        self.results[job.name] = result


def _compute_input_checksum(path: Path) -> str:
    if not is_glob(path):
        return compute_checksum(path)
    root = get_glob_root(path)
    return hash_json({str(p.relative_to(root)): compute_checksum(p) for p in expand_glob(path)})


def _get_result_file(job: Job) -> str:
    return f"{RESULTS}/{job.name}.json"


def _get_stage_index(job_name: str) -> int:
    return next(index for index, name in enumerate(STAGES) if job_name.startswith(name))
