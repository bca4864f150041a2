import signal
import sys

import pytest


def pytest_configure():
    """A shell's background job ignores Ctrl+C and hands that down, so a test that sends one would wait for ever."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Starting a browser or importing aiogram takes seconds, so only one worker does each, and does it once."""
    items.sort(key=lambda item: "browser" not in item.fixturenames)
    for item in items:
        if item.path.parent.name == "chat" or "browser" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group(item.path.parent.name))


@pytest.fixture(autouse=True)
def database(tmp_path, monkeypatch):
    """No test may reach the campaigns of whoever runs it, or speak their language."""
    path = tmp_path / "Мои игры" / "campaigns.db"
    monkeypatch.setenv("FELDSHER_DB", str(path))
    monkeypatch.setenv("FELDSHER_LANG", "en")
    monkeypatch.setenv("COLUMNS", "120")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    return path


@pytest.fixture
def telegram_library():
    from feldsher.chat.libraries import NEWEST_PYTHON

    if sys.version_info[:2] > NEWEST_PYTHON["telegram"]:
        pytest.skip("aiogram does not allow this Python")


@pytest.fixture
def feldsher(capsys):
    """Run a line through the command's entry point, check its exit code, and give all that it printed."""
    from feldsher.cli.main import main
    from feldsher.core.parsing.line import split

    def run(line, code=0):
        capsys.readouterr()
        result = main(split(line) if isinstance(line, str) else line)
        out, err = capsys.readouterr()
        assert result == code, err
        return err if code else out

    return run
