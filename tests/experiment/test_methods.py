import dataclasses

from corpusbuild.experiment.stage import crossval
from tests.experiment.helpers import LANGS, create_options
from tests.experiment.moses_helpers import write_script


def test_class_file_is_flagged_and_never_named_as_a_method(bitext, tmp_path):
    classes = tmp_path / "mkcls.txt"
    classes.write_bytes("\ufeffkucing\tN\r\nanjing N\r\n\r\nitu\tD\r\n".encode())
    result = crossval(
        bitext, LANGS, tmp_path / "out", create_options(compare=("none", str(classes)))
    )
    assert dataclasses.astuple(result.methods[1])[:4] == ("mkcls-2", "exchange", "class file", True)
    assert "if it has seen the test text" in result.summary()


def test_mkcls_runs_once_per_class_level(bitext, tmp_path):
    script = f'echo "$1" >> {tmp_path}/flags; echo "itu 2" > classes'
    write_script(tmp_path / "bin/mkcls", script)
    giza = str(tmp_path / "bin")
    options = create_options(compare=("mkcls",), only_fold=1, class_levels=(9, 3), giza=giza)
    crossval(bitext, LANGS, tmp_path / "out", options)
    assert (tmp_path / "flags").read_text().split() == ["-c5", "-c9", "-c3"]
