import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from tests.samples import days, write_files
from tests.system import environment

ROOT = Path(__file__).parents[2]


def test_neither_half_of_the_namespace_is_a_package():
    assert [
        path.name for half in ("shared", "services") for path in (ROOT / half / "hearthlog").glob("*.py")
    ] == []


def test_recognize_and_demo_run_from_a_wheel_outside_the_checkout(tmp_path):
    def run(*command):
        return subprocess.run(
            command, cwd=tmp_path, env=environment(), stdout=subprocess.PIPE, text=True, check=True
        ).stdout

    venv.create(tmp_path / "env")
    python, command = tmp_path / "env/bin/python", tmp_path / "env/bin/hearthlog"
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT)
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", *tmp_path.glob("*.whl"))
    # This borrows our dependencies but not the editable install, whose .pth file is not read from there.
    (next(tmp_path.glob("env/lib/*/site-packages")) / "borrowed.pth").write_text(
        sysconfig.get_path("purelib")
    )

    assert str(tmp_path) in run(python, "-c", "import hearthlog.core as core; print(core.__file__)")
    assert "sleeping" in run(command, "recognize", *write_files(tmp_path, days(1)))
    shown = run(command, "demo", "--once", "--port", "0", "--days", "2")
    assert "simulated" in shown and "sleeping" in shown
