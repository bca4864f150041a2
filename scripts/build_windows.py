"""Build the portable Windows archive, on any system.

python3 scripts/build_windows.py FILE.zip

It needs micromamba, for conda-forge's Windows build of Python, and pip, for the wheels. Each downloads from wherever
its own configuration says.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import distributions
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

ROOT = Path(__file__).resolve().parents[1]
PYTHON = "3.13"
EXTRAS = "telegram,discord"
MOST_BYTES = 70_000_000
# Explorer unpacks no path longer than 259, and the user's own folders need their share.
LONGEST_PATH = 150

# What a requirement's marker is tested against.
WINDOWS = {
    "os_name": "nt",
    "sys_platform": "win32",
    "platform_system": "Windows",
    "platform_machine": "AMD64",
    "python_version": PYTHON,
    "python_full_version": f"{PYTHON}.0",
}
# Windows 10 and later have the Universal C Runtime, and the rest serve nothing that Feldsher uses.
UNUSED_PACKAGES = {"ucrt", "vc", "vcomp14", "tk", "pip", "setuptools", "wheel", "tzdata", "ca-certificates"}
UNUSED_FILES = shutil.ignore_patterns(
    *("__pycache__", "site-packages", "ensurepip", "venv", "pydoc_data", "test", "_test*", "*_test.pyd", "xxlimited*"),
    *("tkinter", "_tkinter.pyd", "idlelib", "turtle*"),
    "_wmi.pyd",  # `platform` does without it, and with it Wine 8 crashes
)


class BuildError(Exception):
    pass


def call(*command: str | Path) -> None:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", check=False)
    if done.returncode:
        raise BuildError(f"{done.stdout}{done.stderr}\nThis failed: {' '.join(map(str, command))}")


def pip(*arguments: str | Path) -> None:
    call(sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments)


def add_python(python: Path, licences: Path, work: Path) -> list[str]:
    """Gives a line for each package that it took."""
    environment = work / "conda"
    channel = ("--platform", "win-64", "--override-channels", "--channel", "conda-forge")
    call("micromamba", "create", "--yes", "--quiet", "--no-pyc", "--prefix", environment, *channel, f"python={PYTHON}")
    for folder in ("Lib", "DLLs"):
        shutil.copytree(environment / folder, python / folder, ignore=UNUSED_FILES)
    shutil.copy(environment / "python.exe", python)
    taken = []
    for record in sorted((environment / "conda-meta").glob("*.json")):
        package = json.loads(record.read_bytes())
        libraries = [Path(name) for name in package["files"] if name.endswith(".dll")]
        if package["name"] in UNUSED_PACKAGES or not libraries:
            continue
        # Beside python.exe, Windows finds SQLite, OpenSSL and the Visual C++ runtime before any other program's.
        for library in libraries:
            if library.parent in (Path(), Path("Library/bin")):
                shutil.copy(environment / library, python)
        texts = Path(package["extracted_package_dir"]) / "info" / "licenses"
        if texts.exists():
            shutil.copytree(texts, licences / package["name"])
        elif package["license"] != "blessing":  # SQLite is in the public domain
            raise BuildError(f"{package['name']} came without its licence.")
        taken.append(f"{package['name']} {package['version']}: {package['license']}")
    # With this file Python ignores the registry, PYTHONPATH and any other Python, in worker processes too.
    (python / f"python{PYTHON.replace('.', '')}._pth").write_bytes(b"DLLs\r\nLib\r\nLib\\site-packages\r\n")
    return taken


def add_wheels(site: Path, work: Path) -> None:
    """pip tests markers against the system that it runs on, so it is told each requirement and follows none."""
    wheels, tools = work / "wheels", work / "tools"
    download = ("download", "--no-deps", "--only-binary", ":all:", "--constraint", ROOT / "constraints.txt")
    pip(*download, "--dest", tools, "packaging")
    sys.path[:0] = map(str, tools.glob("*.whl"))
    from packaging.requirements import Requirement
    from packaging.utils import canonicalize_name

    pip("wheel", "--no-deps", "--wheel-dir", wheels, ROOT)
    wanted = {Requirement(f"feldsher[{EXTRAS}]")}
    while True:
        for wheel in list(wheels.glob("*.whl")):
            shutil.unpack_archive(wheel, site, "zip")
            wheel.unlink()
        installed = {canonicalize_name(each.name): each for each in distributions(path=[str(site)])}
        needed = set(wanted)
        for requirement in wanted:
            package = installed[canonicalize_name(requirement.name)]
            if not requirement.specifier.contains(package.version, prereleases=True):
                raise BuildError(f"{requirement} is needed, and not {package.version}. Pin it in constraints.txt.")
            for each in map(Requirement, package.requires or ()):
                extras = ("", *requirement.extras)
                if not each.marker or any(each.marker.evaluate(WINDOWS | {"extra": extra}) for extra in extras):
                    needed.add(each)
        if needed == wanted:
            return
        wanted = needed
        missing = [f"{each.name}{each.specifier}" for each in needed if canonicalize_name(each.name) not in installed]
        if missing:
            pip(*download, "--dest", wheels, "--platform", "win_amd64", "--python-version", PYTHON, *missing)


def list_wheels(site: Path, licences: Path) -> list[str]:
    """Copies their licences, and gives a line for each."""
    lines = []
    for package in distributions(path=[str(site)]):
        about = package.metadata.json
        named = [each.rpartition(" :: ")[2] for each in about.get("classifier", ()) if each.startswith("License ::")]
        licence = str(about.get("license_expression") or ", ".join(named) or about.get("license", "")).strip()
        texts = [
            file
            for file in package.files or ()
            if file.parts[0].endswith(".dist-info")
            and any(word in str(file).upper() for word in ("LICEN", "COPYING", "NOTICE", "AUTHORS"))
        ]
        if not texts:
            raise BuildError(f"{package.name} came without its licence.")
        for file in texts:
            target = licences.joinpath(package.name, *(part for part in file.parts[1:] if part != "licenses"))
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(site / file, target)
        lines.append(f"{package.name} {package.version}: {licence.splitlines()[0] if licence else 'see its folder'}")
    return lines


def pack(folder: Path, archive: Path) -> None:
    with ZipFile(archive, "w", ZIP_DEFLATED, strict_timestamps=False) as packed:
        for file in sorted(filter(Path.is_file, folder.rglob("*"))):
            name = file.relative_to(folder.parent).as_posix()
            if len(name) > LONGEST_PATH or not name.isascii():
                raise BuildError(f"Explorer may fail to unpack {name}: it is too long, or not ASCII.")
            packed.write(file, name)
    if (size := archive.stat().st_size) > MOST_BYTES:
        raise BuildError(f"The archive would be {size / 1e6:.1f} MB, and the limit is {MOST_BYTES / 1e6:.0f}.")


def build(archive: Path) -> None:
    if not shutil.which("micromamba"):
        raise BuildError("micromamba is not on PATH. It fetches the Windows build of Python: install it and try again.")
    if not find_spec("pip"):
        raise BuildError(f"{sys.executable} has no pip, which fetches the wheels. Install it, or use another Python.")
    archive.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        folder = work / "Feldsher"
        python, licences = folder / "python", folder / "licences"
        contents = add_python(python, licences, work)
        add_wheels(site := python / "Lib" / "site-packages", work)
        contents += list_wheels(site, licences)
        (licences / "INDEX.txt").write_text("\n".join(sorted(contents, key=str.lower)), "utf-8", newline="\r\n")
        for document in ("README.md", "README.ru.md", "CHANGELOG.md", "LICENSE", "NOTICE.md"):
            shutil.copy(ROOT / document, folder)
        shutil.copytree(ROOT / "docs", folder / "docs")
        # cmd.exe misreads labels without CRLF, whatever git made of the file.
        (folder / "Feldsher.bat").write_text((ROOT / "Feldsher.bat").read_text("utf-8"), "utf-8", newline="\r\n")
        pack(folder, work / "built.zip")
        shutil.move(work / "built.zip", archive)
    print(f"{archive}: {archive.stat().st_size / 1e6:.1f} MB, {len(contents)} packages")


if __name__ == "__main__":
    if len(sys.argv) != 2 or not sys.argv[1].lower().endswith(".zip"):
        sys.exit(__doc__)
    try:
        build(Path(sys.argv[1]))
    except (BuildError, OSError) as error:
        sys.exit(str(error))
