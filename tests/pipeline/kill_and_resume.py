"""Kill a run at many of its file operations, then resume it. Forking saves the start-up time.

Half the runs start in an empty directory, and half replace a finished run with other settings.
"""

import os
import shutil
import signal
import sys
from pathlib import Path

from corpusbuild.pipeline.run import run_recipe

KILLS_PER_KIND = 12


class CrashInjector:
    """Counts the operations that change files, and kills the process at one of them."""

    def __init__(self):
        self.count, self.kill_at = 0, None
        sys.addaudithook(self.handle_event)

    def handle_event(self, event, _):
        if event in ("os.rename", "os.remove"):
            self.count += 1
            if self.count == self.kill_at:
                os.kill(os.getpid(), signal.SIGKILL)


def main(recipe):
    other = {"seed": 2, "export.lowercase": True, "crossval.compare": "none"}
    earlier = run_recipe(recipe, {"output": recipe.parent / "earlier", **other}).folder
    injector = CrashInjector()
    run_recipe(recipe)
    for kind, start in enumerate([None, earlier]):
        directory = recipe.parent / f"counted-{kind}"
        if start:
            shutil.copytree(start, directory)
        injector.count = 0
        run_recipe(recipe, {"output": directory})
        for point in range(1, injector.count, injector.count // KILLS_PER_KIND):
            directory = recipe.parent / f"killed-{kind}-{point}"
            if start:
                shutil.copytree(start, directory)
            if not os.fork():
                injector.count, injector.kill_at = 0, point
                run_recipe(recipe, {"output": directory})
                os._exit(0)
            assert os.waitstatus_to_exitcode(os.wait()[1]) == -signal.SIGKILL
            run_recipe(recipe, {"output": directory})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
