"""What shows without building. `make check-images` builds."""

import re
import tomllib
from importlib.metadata import requires

from packaging.requirements import Requirement

from tests.deploy.tools import ROOT


def test_nothing_that_the_light_image_installs_brings_torch():
    left_out = re.search(r"grep -vE '(.*)' all.txt", (ROOT / "deploy/Dockerfile").read_text())[1]
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    waiting, installed = [Requirement(line) for line in listed if not re.match(left_out, line)], set()
    while waiting:
        if (one := waiting.pop()).name not in installed:
            installed.add(one.name)
            waiting += [
                needed
                for needed in map(Requirement, requires(one.name) or [])
                if not needed.marker or any(needed.marker.evaluate({"extra": e}) for e in one.extras or [""])
            ]
    assert "starlette" in installed
    assert "torch" not in installed
