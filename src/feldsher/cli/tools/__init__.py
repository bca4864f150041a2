"""The terminal's own commands. Each module here declares some, and imports what they need only when one is run."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import ClassVar

from feldsher.cli.terminal import Terminal
from feldsher.core.commands import Command
from feldsher.core.options import Options


class Tool(Command, frozen=True, kw_only=True):
    # True if `--odds` or `--dice` means something to it.
    rolls: ClassVar[bool] = False

    def run(self, terminal: Terminal, options: Options) -> None:
        raise NotImplementedError


@cache
def tools() -> tuple[type[Tool], ...]:
    for path in sorted(Path(__file__).parent.glob("[a-z]*.py")):
        import_module(f"{__name__}.{path.stem}")
    return tuple(sorted(Tool.__subclasses__(), key=lambda tool: tool.__module__))
