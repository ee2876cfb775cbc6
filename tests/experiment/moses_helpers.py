from corpusbuild.experiment.options import CrossvalOptions

OPTIONS = CrossvalOptions(
    engine="moses", compare=("none",), only_fold=1, tokenizer="none", tune=False, classes=5
)


def write_script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path
