"""The entry point: the language, the streams and exit codes."""

import atexit
import gc
import io
import locale
import os
import sys
from collections.abc import Sequence

from feldsher.text import Lang, Malformed, Refusal, Text

# More than a command makes in all.
OBJECTS_BETWEEN_COLLECTIONS = 100_000

STOPPED = Text("Stopped.", "Прервано.")


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:
        _collect_garbage_seldom()
    from feldsher.cli.running import run
    from feldsher.cli.terminal import Terminal

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe or a file gets UTF-8 whatever the system's code page; a console shows what it can.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    terminal = Terminal(system_language())
    try:
        run(terminal, terminal.take_flags(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except Refusal as refusal:
        terminal.refuse(refusal)
        return 2 if isinstance(refusal, Malformed) else 1
    except (KeyboardInterrupt, EOFError):
        print("\n" + STOPPED.say(terminal.lang), file=sys.stderr)
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    finally:
        terminal.close()
    return 0


def _collect_garbage_seldom() -> None:
    """Searching the modules for garbage, as they load and again at exit, would be a sixth of a command's time."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(_leave_memory_to_the_system)


def _leave_memory_to_the_system() -> None:
    """Python would empty each module and free its objects one by one. A frozen circle that holds them all is kept."""
    kept: list[object] = [dict(getattr(module, "__dict__", ())) for module in list(sys.modules.values())]
    kept.append(kept)
    gc.freeze()


def system_language() -> Lang:
    named = next(filter(None, map(os.environ.get, ("FELDSHER_LANG", "LC_ALL", "LC_MESSAGES", "LANG"))), None)
    return "ru" if (named or locale.setlocale(locale.LC_CTYPE)).lower().startswith(("ru", "ру")) else "en"
