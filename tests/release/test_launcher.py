"""run.py's choice of Python, and what the package says of itself."""

import json
import runpy
import shutil
import sys
import tomllib
import venv
from importlib.metadata import metadata
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from feldsher.chat.libraries import NEWEST_PYTHON

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


@pytest.fixture
def run(tmp_path):
    """The names in a copy of the module with which run.py installs."""
    (tmp_path / "scripts").mkdir()
    for name in ("scripts/environment.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path / name)
    return SimpleNamespace(**runpy.run_path(str(tmp_path / "scripts/environment.py")))


def installed_by(run, version):
    """A working environment, which says that it has this Python."""
    venv.create(run.VENV, symlinks=not run.WINDOWS)
    settings = run.VENV / "pyvenv.cfg"
    settings.write_text(f"version = {version[0]}.{version[1]}.0\n{settings.read_text('utf-8')}", "utf-8")
    (next(run.VENV.glob("**/site-packages")) / "feldsher.py").touch()
    run.STAMP.write_text(json.dumps({"digest": "old", "folder": run.ROOT.as_uri(), "extras": ["discord"]}))


def test_telegrams_limit_on_python_is_aiograms_own_wherever_it_is_written(run, telegram_library):
    major, minor = NEWEST_PYTHON["telegram"]
    assert (major, minor) == run.NEWEST_FOR_TELEGRAM
    [marker] = (
        each.marker for each in map(Requirement, PROJECT["optional-dependencies"]["telegram"]) if each.name == "aiogram"
    )
    for version, allowed in ((f"{major}.{minor}", True), (f"{major}.{minor + 1}", False)):
        assert (version in SpecifierSet(metadata("aiogram")["Requires-Python"])) is allowed
        assert marker.evaluate({"python_version": version}) is allowed


def test_a_python_that_telegram_allows_takes_over_but_only_once_all_is_installed(run, telegram_library):
    installed_by(run, run.NEWEST_PYTHON)
    run.prepare(set(), lambda extras, moved: False)
    assert run.environment_python() == run.NEWEST_PYTHON and run.read_stamp()
    run.prepare({"telegram"}, lambda extras, moved: True)
    assert run.environment_python() == sys.version_info[:2]
    assert json.loads(run.STAMP.read_bytes())["extras"] == ["discord", "telegram"]
    assert list(run.ROOT.glob(".venv*")) == [run.VENV]


def test_a_failed_installation_names_a_python_that_is_newer_than_feldsher(run):
    installed_by(run, run.NEWEST_PYTHON)
    assert "{}.{}".format(*run.NEWEST_PYTHON) not in run.installation_failed().args[1]
    installed_by(run, (3, 99))
    assert all("Python 3.99" in said and "3.14 run.py" in said for said in run.installation_failed().args)


def test_an_extra_that_failed_is_not_asked_for_again(run):
    installed_by(run, sys.version_info)
    with pytest.raises(run.LaunchError):
        run.prepare({"telegram"}, lambda extras, moved: False)
    run.prepare({"discord"}, lambda extras, moved: extras == {"discord"}, strict=True)


def test_the_package_names_the_licence_of_the_srd_and_carries_its_attribution():
    assert "CC-BY-4.0" in PROJECT["license"].split(" AND ")
    assert any("licenses/by/4.0" in (ROOT / name).read_text("utf-8") for name in PROJECT["license-files"])
