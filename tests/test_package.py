"""The package as others get it."""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from pathlib import Path

from trees import ROOT

from strategy.solver.backend.targets import shipped, this_platform


def test_a_wheel_built_from_the_sdist_works_outside_the_checkout(tmp_path):
    def run(*words, **options):
        command = list(map(str, words))
        return subprocess.check_output(command, cwd=tmp_path, text=True, **options)

    build = sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path
    run(*build, "--sdist", ROOT)
    [sdist] = tmp_path.glob("*.tar.gz")
    with tarfile.open(sdist) as archive:
        assert not [name for name in archive.getnames() if "/compiled/" in name]
        archive.extractall(tmp_path / "source", filter="data")
    [source] = (tmp_path / "source").iterdir()
    compiled = Path("strategy", "solver", "compiled")
    if (ROOT / compiled).exists():  # The hook has made these at the install, and need not again.
        shutil.copytree(ROOT / compiled, source / compiled)
    run(*build, "--wheel", source)
    [wheel], site = tmp_path.glob("*.whl"), tmp_path / "site"
    assert wheel.stat().st_size < 8_000_000
    names = set(zipfile.ZipFile(wheel).namelist())
    assert {f"strategy/data/{path.name}" for path in ROOT.glob("data/*.msgpack")} <= names
    assert "strategy/data/certificates/bulls-and-cows.certificate" in names
    assert "strategy/py.typed" in names
    libraries = [Path(name).name.split(".")[0] for name in names if "/compiled/" in name]
    assert sorted(libraries) == sorted(target.name for target in shipped(*this_platform()))
    assert not wheel.name.endswith("-any.whl")
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", site, wheel)

    def installed(command, *words):
        environment = os.environ | {"PYTHONPATH": str(site)}
        return run(sys.executable, site / "bin" / command, *words, env=environment)

    assert str(site / "strategy" / "data") in installed("strategy", "tables", "--json")
    assert json.loads(installed("strategy", "lookup", "1234", "1A2B", "--json"))["total"] == 804
    assert json.loads(installed("strategy", "verify", "--max-rounds", 7, "--json"))["ok"]
    assert json.loads(installed("build-tables", "--game", "mastermind", "--json"))["total"] == 5626
    assert "<script" in installed("strategy", "export", "--format", "html")


def test_the_compiler_is_needed_to_build_and_to_develop_but_not_to_run():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    to_build, project = set(settings["build-system"]["requires"]), settings["project"]
    assert to_build <= set(project["optional-dependencies"]["dev"])
    assert not re.search("numba|llvmlite|ziglang", " ".join(project["dependencies"]))
