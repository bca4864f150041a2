"""`python3 run.py test`: install what the checks need, then run the linters beside the tests.

This runs on the system's Python, before anything is installed, so it imports only the standard library.
"""

import os
import shutil
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts import newcomer
from scripts.environment import (
    BIN,
    NEWEST_FOR_TELEGRAM,
    PIP_OPTIONS,
    PYTHON,
    ROOT,
    VENV,
    WINDOWS,
    LaunchError,
    call,
    environment_python,
    install,
    prepare,
    say,
)

PYTHON_LINTERS = ("ruff check .", "ruff format --check .", "mypy", "lint-imports")
MYPY_WITHOUT_TELEGRAM = "mypy --exclude chat/telegram --follow-imports silent"
# By name, what Node is to run.
NODE_LINTERS = {
    "biome": "node_modules/@biomejs/biome/bin/biome check --error-on-warnings",
    "tsc": "node_modules/typescript/bin/tsc",
    "oldest browsers": "scripts/check_browsers.mjs",
}
NODE_MODULES = ROOT / "node_modules"
OLDER = ".".join(map(str, NEWEST_FOR_TELEGRAM))
# What to say when one of these is missing, in Russian and in English.
WITHOUT = {
    "Chromium": (
        "Для браузерных тестов установите Chromium, Chrome или Edge (в Debian: sudo apt install chromium) "
        "или укажите путь к браузеру в переменной FELDSHER_CHROMIUM.",
        "For the browser tests, install Chromium, Chrome or Edge (on Debian: sudo apt install chromium), "
        "or set FELDSHER_CHROMIUM to the browser's path.",
    ),
    "Firefox": (
        "Работа в Firefox не проверена. Установите его (в Debian: sudo apt install firefox-esr) "
        "или укажите путь к нему в переменной FELDSHER_FIREFOX.",
        "Feldsher was not tried in Firefox. Install it (on Debian: sudo apt install firefox-esr), "
        "or set FELDSHER_FIREFOX to its path.",
    ),
    "geckodriver": (
        "Работа в Firefox не проверена: нужна программа geckodriver. Установите её или micromamba, которая её скачает, "
        "либо укажите путь к ней в переменной FELDSHER_GECKODRIVER.",
        "Feldsher was not tried in Firefox: that needs geckodriver. Install it, or micromamba to fetch it, "
        "or set FELDSHER_GECKODRIVER to its path.",
    ),
    "npm": (
        "JavaScript и CSS не проверены: для этого нужен npm, он ставится вместе с Node.js.",
        "The JavaScript and CSS were not checked: that needs npm, which comes with Node.js.",
    ),
    "micromamba": (
        "Работа на новейшем Python не проверена: чтобы его получить, нужна программа micromamba.",
        "Feldsher was not tried on the newest Python: fetching that needs micromamba.",
    ),
    "aiogram": (
        f"Бот Telegram не проверен: его библиотека aiogram не работает на Python новее {OLDER}. "
        f"Чтобы проверить и его, запустите run.py test на Python {OLDER}.",
        f"The Telegram bot was not checked: its library, aiogram, does not work on a Python newer than {OLDER}. "
        f"To check it too, start run.py test with Python {OLDER}.",
    ),
}

Report = subprocess.CompletedProcess[str]


def find_chromium() -> str | None:
    chosen = os.environ.get("FELDSHER_CHROMIUM")
    places = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge"]
    for variable in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"):
        if variable in os.environ:
            for maker, name in (("Chromium", "chrome"), ("Google/Chrome", "chrome"), ("Microsoft/Edge", "msedge")):
                places.append(f"{os.environ[variable]}/{maker}/Application/{name}.exe")
    for folder in ("/Applications", Path.home() / "Applications"):
        for name in ("Chromium", "Google Chrome", "Microsoft Edge"):
            places.append(f"{folder}/{name}.app/Contents/MacOS/{name}")
    for place in [chosen] if chosen else places:
        found = shutil.which(place)
        if found:
            return str(Path(found).absolute())
    if chosen:
        raise LaunchError(
            f"В FELDSHER_CHROMIUM указан браузер, которого нет: {chosen}",
            f"FELDSHER_CHROMIUM names a browser that is not there: {chosen}",
        )
    return None


def find_firefox() -> str | None:
    places = ["firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"]
    if "PROGRAMFILES" in os.environ:
        places.append(f"{os.environ['PROGRAMFILES']}/Mozilla Firefox/firefox.exe")
    return os.environ.get("FELDSHER_FIREFOX") or next(filter(None, map(shutil.which, places)), None)


def get_geckodriver(prefix: Path, newest: Future[Report] | None) -> str | None:
    """Debian has none. It is fetched after the newest Python, since the two share micromamba's cache."""
    found = os.environ.get("FELDSHER_GECKODRIVER") or shutil.which("geckodriver")
    if found or not newest:
        return found
    newest.result()
    create = ("micromamba", "create", "--yes", "--quiet", "--prefix", prefix)
    call(*create, "--override-channels", "--channel", "conda-forge", "geckodriver")
    return shutil.which("geckodriver", path=os.pathsep.join(str(prefix / each) for each in ("bin", "Library/bin")))


def missing_packages() -> list[str]:
    programs = {"chromium": find_chromium(), "npm": shutil.which("npm"), "firefox-esr": find_firefox()}
    if os.environ.get("FELDSHER_WEBKIT"):
        programs |= {"webkit2gtk-driver": shutil.which("WebKitWebDriver"), "xvfb": shutil.which("Xvfb")}
    return [name for name, found in programs.items() if not found]


def apt_command(packages: list[str]) -> list[str] | None:
    """The command that installs these, if this system has one and this user may run it."""
    if not packages or not shutil.which("apt-get"):
        return None
    names = " ".join(packages)
    say(f"Устанавливаю для проверок: {names}.", f"Installing for the checks: {names}.")
    apt = "DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120"
    get = f"{apt} install --no-install-recommends"
    # Ubuntu has no firefox-esr, and one unknown name stops them all.
    one_by_one = f"for name in {names}; do {get} $name; done"
    command = ["sh", "-c", f"{apt} update; ({get} {names} || {one_by_one}) >/dev/null"]
    if sys.platform != "win32" and os.geteuid() == 0:
        return command
    # Any password is asked for now, before pip starts writing to the same terminal.
    return ["sudo", "-n", *command] if call("sudo", "true") else None


def install_python_tools(extras: set[str], moved: bool) -> bool:
    """They are many. A recent pip finds them twice as fast, and most of their modules are never imported."""
    call(PYTHON, "-m", "pip", "install", *PIP_OPTIONS, "pip>=25", quiet=True)
    return install(extras, moved, ["--no-compile"])


def install_node_tools(apt: Future[bool] | None) -> bool:
    """Install what package.json pins, unless that is done. False on a machine without npm."""
    if apt and not shutil.which("npm"):
        apt.result()
    npm = shutil.which("npm")
    if not npm:
        return False
    wanted, installed = (ROOT / "package.json").read_bytes(), NODE_MODULES / ".installed.json"
    if not installed.exists() or installed.read_bytes() != wanted:
        if not call(npm, "install", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"):
            raise LaunchError(
                "npm не смог установить инструменты для проверки JavaScript, подробности выше.",
                "npm could not install the tools that check the JavaScript; the details are above.",
            )
        installed.write_bytes(wanted)
    return True


def find_node() -> Path:
    """The one that comes with Playwright: it is pinned, and the system's may be too old for TypeScript's API."""
    return next(VENV.glob(f"{'Lib' if WINDOWS else 'lib/*'}/site-packages/playwright/driver/node{'.exe' * WINDOWS}"))


def start(*command: str | Path) -> subprocess.Popen[str]:
    env = {**os.environ, "PATH": os.pathsep.join([str(BIN), *os.get_exec_path()]), "PYTHONIOENCODING": "utf-8"}
    env.pop("PYTHONDONTWRITEBYTECODE", None)  # The tests start many processes, and each would compile everything.
    return subprocess.Popen(
        command, cwd=ROOT, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", errors="replace"
    )


def lint(*command: str | Path) -> Report:
    with start(*command) as linter:
        output, _ = linter.communicate()
    return subprocess.CompletedProcess(command, linter.returncode, output)


def run_pytest(arguments: list[str]) -> Report:
    """Print its output as it comes, but for the closing line, which is to follow the linters' reports."""
    closing = ""
    with start(BIN / "pytest", "-n", "auto", *arguments) as pytest:
        for line in pytest.stdout or ():
            print(closing, end="", flush=True)
            closing = line
    return subprocess.CompletedProcess(arguments, pytest.returncode, closing)


def run_checks(arguments: list[str]) -> int:
    """`arguments` are for pytest. Checks that this computer lacks something for are skipped, or under CI fail."""
    command = apt_command(missing_packages())
    with (
        TemporaryDirectory(prefix="feldsher-", ignore_cleanup_errors=True) as folder,
        ThreadPoolExecutor(len(PYTHON_LINTERS) + len(NODE_LINTERS) + 2) as pool,
    ):
        apt = pool.submit(call, *command) if command else None
        node_tools = pool.submit(install_node_tools, apt)
        newest = pool.submit(newcomer.set_up, Path(folder)) if shutil.which("micromamba") else None
        geckodriver = pool.submit(get_geckodriver, Path(folder) / "geckodriver", newest)
        prepare({"test"}, install_python_tools, strict=True)
        has_telegram = environment_python() <= NEWEST_FOR_TELEGRAM
        lines = [MYPY_WITHOUT_TELEGRAM if line == "mypy" and not has_telegram else line for line in PYTHON_LINTERS]
        checks = {line: pool.submit(lint, BIN / line.split()[0], *line.split()[1:]) for line in lines}
        if has_npm := node_tools.result():
            checks |= {name: pool.submit(lint, find_node(), *line.split()) for name, line in NODE_LINTERS.items()}
        if apt:
            apt.result()
        browsers = {"Chromium": find_chromium(), "Firefox": find_firefox(), "geckodriver": geckodriver.result()}
        os.environ.update({f"FELDSHER_{name.upper()}": path for name, path in browsers.items() if path})
        if newest:
            checks["run.py on the newest Python"] = newest
            if not newest.result().returncode:
                os.environ["FELDSHER_NEWCOMER"] = folder
        tests = run_pytest(arguments)
        reports = {name: report.result() for name, report in checks.items()}
    for name, report in reports.items():
        print(f"$ {name}\n{report.stdout}", flush=True)
    failed = [name for name, report in {**reports, "pytest": tests}.items() if report.returncode]
    at_hand = {**browsers, "npm": has_npm, "micromamba": newest, "aiogram": has_telegram}
    for name in (name for name, found in at_hand.items() if not found):
        say(*WITHOUT[name])
        if os.environ.get("CI"):
            failed.append(name)
    if failed:
        say(f"Не прошли проверки: {', '.join(failed)}", f"Failed checks: {', '.join(failed)}")
    print(tests.stdout, end="", flush=True)
    return 1 if failed else 0
