"""The programs that `make check-deploy` installs."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
PATH = os.pathsep.join(
    [str(Path(sys.executable).parent), str(ROOT / ".tools/kubernetes/bin"), os.environ["PATH"]]
)


def attempt(*command, stdin=None, **variables):
    """With no variable of ours but those given."""
    return subprocess.run(
        list(map(str, command)),
        input=stdin,
        env={"PATH": PATH, "HOME": str(Path.home())} | variables,
        cwd=ROOT,
        capture_output=True,
        text=True,
    )


def run(*command, **options):
    done = attempt(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
