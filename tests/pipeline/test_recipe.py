import re
import tomllib

import pytest

from corpusbuild.core.errors import CorpusbuildError
from corpusbuild.pipeline.entries import TOP_SECTION, get_option_specs, normalize_key
from corpusbuild.pipeline.recipe import load_recipe
from corpusbuild.pipeline.stages import STAGES

HEAD = 'langs = ["en", "ms"]\nsource = "en"\ntarget = "ms"\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("langs = [", "not valid TOML"),
        (
            HEAD + "[crossval]\nfold = 3",
            "recipe.toml:5: unknown key crossval.fold; did you mean folds",
        ),
        (HEAD + "[align-doc]\ntop = 1", ":4: unknown section [align-doc]; did you mean align-docs"),
        (HEAD + "folds = 3", "belongs under [crossval]"),
        (HEAD + '[export]\noutput = "x"', "belongs before the first section"),
        (HEAD + "[crossval]\nfolds = 1", ":5: folds must be at least 2"),
        (HEAD + "[crossval]\nfolds = true", "crossval.folds cannot be True"),
        (HEAD + '[export]\nformat = "mosses"', "'giza'"),
        (HEAD + '[crossval]\ncompare = ["ewbs"]', "ewbs"),
        (HEAD + "[export]\nmin-score = 0.1\nmin_score = 0.2", "given twice"),
        (HEAD + "[export]\nlowercase = true\ntruecase = true", "[export] choose one"),
        (HEAD + 'start = "cluster"\nstop = "export"', "comes after stop"),
        (HEAD + 'start = "export"', "bitext.tsv: no such file"),
        (HEAD + 'bitext = "a.tsv"', "name one input"),
        (HEAD + '[crossval]\nmono = "absent.txt"', "absent.txt: no such file"),
        (HEAD + '[align-sentences]\nformat = "beads"', "need a bitext"),
        (HEAD + "[align-docs]\ntop = 3", "lists candidates"),
        (HEAD + '[align-docs]\ntexts = "../a.jsonl"', "plain name"),
        (HEAD + '[align-docs]\ntexts = "bitext.tsv"', "two outputs"),
        (HEAD + '[export]\nencoding = "latin-1"', "own UTF-8"),
        (HEAD + 'output = "en/run"', "inside the input"),
        (HEAD.replace('"ms"]', '"malay!"]'), "not a language code"),
        ('source = "en"\ntarget = "ms"', "langs needs two codes"),
    ],
)
def test_invalid_recipe_fails_before_any_job(cli, recipe, text, message):
    recipe.write_text(text)
    before = sorted(recipe.parent.rglob("*"))
    outcome = cli("run", recipe)
    assert outcome.code == 1
    assert message in outcome.err
    assert outcome.err.count("\n") == 1
    assert sorted(recipe.parent.rglob("*")) == before


def test_load_recipe_ignores_case_encoding_and_line_ends(recipe):
    recipe.write_text(HEAD + '[crossval]\nonly-fold = 2\ncompare = ["ewsb", "none"]')
    clean = load_recipe(recipe)
    typed = HEAD + '\n[Crossval]\nOnly_Fold = 2\ncompare = "ewsb, none"'
    recipe.write_bytes(typed.replace("\n", "\r\n").encode("utf-16"))
    assert load_recipe(recipe) == clean


def test_paths_are_relative_to_the_recipe_except_in_overrides(recipe):
    loaded = load_recipe(recipe, {"target": "elsewhere"})
    assert loaded.run.source == recipe.parent / "en"
    assert str(loaded.run.target) == "elsewhere"


def test_shared_options_reach_each_stage_and_overrides_take_precedence(recipe):
    recipe.write_text(HEAD + "seed = 5\n[cluster]\nseed = 6")

    def get_seeds(overrides):
        options = load_recipe(recipe, overrides).options
        return [options[stage].seed for stage in ("export", "cluster", "crossval")]

    assert get_seeds({}) == [5, 6, 5]
    assert get_seeds({"seed": 7}) == [7, 7, 7]
    assert get_seeds({"crossval.seed": 8, "seed": 7}) == [7, 7, 8]


def test_an_encoding_never_applies_to_the_runs_own_files(recipe):
    options = load_recipe(recipe, {"encoding": "windows-1252"}).options
    for name, stage in STAGES.items():
        expected = "windows-1252" if stage.input_kind == "collections" else None
        assert options[name].encoding == expected


def test_bitext_input_options_go_to_the_stage_that_reads_the_bitext(recipe):
    recipe.write_text('langs = ["en", "ms"]\nbitext = "a.tsv"\n[export]\ncolumns = "3,4"')
    options = load_recipe(recipe).options
    assert (options["filter"].columns, options["export"].columns) == (("3", "4"), ())
    options = load_recipe(recipe, {"skip": "filter"}).options
    assert options["export"].columns == options["crossval"].columns == ("3", "4")


def test_filter_drops_nothing_that_export_is_told_to_keep(recipe):
    loaded = load_recipe(recipe, {"export.keep-duplicates": True})
    assert loaded.options["filter"].keep_duplicates
    assert loaded.options["filter"].rules_only
    assert not load_recipe(recipe, {"export.clean": False}).has_stage("filter")


def test_an_override_is_checked_too(recipe):
    with pytest.raises(CorpusbuildError, match="did you mean folds"):
        load_recipe(recipe, {"crossval.fold": 3})


def test_init_writes_the_defaults_and_never_overwrites(cli, tmp_path):
    path = tmp_path / "new.toml"
    assert cli("init", path, "--langs", "id", "min").code == 0
    written, plain = path.read_text(), load_recipe(path)
    assert plain.run.langs == ("id", "min")
    assert cli("init", path).code == 1
    assert path.read_text() == written

    path.write_text(re.sub(r"(?m)^# ([\w-]+ = .+)$", r"\1", written))
    assert "folds" in tomllib.loads(path.read_text())["crossval"]
    assert load_recipe(path) == plain


@pytest.mark.parametrize("stage", STAGES)
def test_recipe_keys_are_the_commands_options(cli, stage):
    flags = set(re.findall(r"(?m)^  (?:-\w, )?--([\w-]+)", cli(stage, "--help").out))
    specs = get_option_specs()
    in_recipes = {normalize_key(name) for name in (*specs[stage], *specs[TOP_SECTION])}
    assert flags - in_recipes <= {"help", "quiet", "html"}
    assert set(map(normalize_key, specs[stage])) <= flags


def test_crossval_takes_the_cleaning_keys_of_export(recipe):
    overrides = {"export.min-score": 0.9, "export.match-numbers": True, "crossval.min-score": 0.8}
    options = load_recipe(recipe, overrides).options["crossval"]
    assert (options.min_score, options.match_numbers) == (0.8, True)
