"""Feldsher as a newcomer has it: a clean copy, on the newest Python. tests/web/test_newest_python.py plays in it."""

import os
import shutil
import subprocess
from pathlib import Path

from scripts.environment import ROOT, WINDOWS

NOT_IN_A_CLONE = shutil.ignore_patterns(".*", "__pycache__", "node_modules", "dist")


def set_up(folder: Path) -> subprocess.CompletedProcess[str]:
    """Put the newest Python of conda-forge in `folder`/python, and a copy that has been run once in `folder`/copy."""
    prefix = folder / "python"
    create = ("micromamba", "create", "--yes", "--quiet", "--no-pyc", "--prefix", prefix)
    made = _run(*create, "--override-channels", "--channel", "conda-forge", "python")
    if made.returncode:
        return made
    copy = shutil.copytree(ROOT, folder / "copy", ignore=NOT_IN_A_CLONE)
    python = prefix / ("python.exe" if WINDOWS else "bin/python")
    started = _run(python, copy / "run.py", "--version")
    started.stdout = _run(python, "--version").stdout + started.stdout
    return started


def _run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        env=os.environ | {"PYTHONPATH": "", "PYTHONIOENCODING": "utf-8"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
