"""Ways to lose a campaign, each done many times. It stops at the first loss. Linux only.

python benchmarks/faults.py [kills|together|disk|limits]…     with none, all of them
"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from processes import FELDSHER, run

sys.path.append(str(Path(__file__).parents[1] / "tests"))

KILLS = 500
LAPS = 34
DISKS = range(200, 1000, 40)  # kilobytes, so that the disk fills at a different point of a write each time
MEGABYTES, SECONDS = 300, 5


def kills(folder):
    from hardships import hits_stored, kill_writers, new_saga

    path = folder / "kills.db"
    new_saga(path)
    acknowledged = kill_writers(path, KILLS)
    stored = hits_stored(path)
    path.unlink()
    assert run([FELDSHER, "restore"], path).code == 0
    # The backup is committed just after the file, so it may lack the last, which was never acknowledged.
    assert stored - hits_stored(path) in (0, 1)
    print(f"{KILLS} kills: {acknowledged} actions acknowledged, {stored} stored, none lost or half there")
    print("The file was then deleted, and `restore` brought back every one")


def together(folder):
    from crowds import LAP, write_at_once

    # In two runs: a bot stops listening to a chat that is 500 answers behind, and a fast machine would get there.
    turns = sum(write_at_once(folder / f"together-{half}.db", LAPS // 2) for half in range(2))
    print(f"{3 * LAPS * LAP} actions from a terminal, a server and a bot: none lost, doubled or refused;")
    print(f"the log passes from one writer to another {turns} times")


def disk(folder):
    """Small real file systems, mounted where only this process sees them."""
    subprocess.run(["unshare", "--map-root-user", "--mount", sys.executable, __file__, "fill", folder], check=True)


def fill(folder):
    from hardships import HP, hits_stored, new_saga, writer

    acknowledged = 0
    for size in DISKS:
        path = folder / f"disk-{size}" / "saga.db"
        path.parent.mkdir()
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", path.parent], check=True)
        new_saga(path)
        ballast = path.with_name("ballast")
        used = sum(each.stat().st_blocks * 512 for each in path.parent.rglob("*"))
        ballast.write_bytes(bytes(4 * 2**20 - used - size * 1024))
        out, err = writer(path, HP, stderr=subprocess.PIPE).communicate()
        assert "is full or failing, so nothing was changed" in err, err
        ballast.unlink()
        hits = len(out.split())
        assert hits_stored(path) == hits
        writer(path, 1).communicate()
        path.unlink()
        assert run([FELDSHER, "restore"], path).code == 0
        assert hits_stored(path) == hits + 1
        acknowledged += hits
    print(f"{len(DISKS)} full disks: each was named, all {acknowledged} acknowledged actions were there,")
    print("play went on once space was freed, and the backups then held everything")


def limits(folder):
    from limits import PARTIES, PAST

    def capped():
        resource.setrlimit(resource.RLIMIT_AS, (MEGABYTES * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS,) * 2)

    path = folder / "limits.db"
    for system, party in PARTIES.items():
        for line in (f"new {system} --system {system}", *party):
            assert run([FELDSHER, *line.split()], path).code == 0
    runs = [run([FELDSHER, *line.split(), "--campaign", system], path, preexec_fn=capped) for system, line, _ in PAST]
    for (_, _, limit), each in zip(PAST, runs, strict=True):
        assert each.code in (1, 2) and limit in each.said and "Traceback" not in each.said, each.said
    slowest, largest = max(each.seconds for each in runs), max(each.megabytes for each in runs)
    print(f"{len(runs)} limits, capped at {MEGABYTES} MB and {SECONDS} s: all refused, ", end="")
    print(f"the slowest in {slowest:.2f} s and the largest in {largest:.0f} MB")


if __name__ == "__main__":
    if sys.argv[1:2] == ["fill"]:
        fill(Path(sys.argv[2]))
    else:
        # The limits go first: a child's peak memory counts its parent's.
        for trial in (limits, kills, together, disk):
            if trial.__name__ in sys.argv or not sys.argv[1:]:
                with tempfile.TemporaryDirectory() as scratch:
                    trial(Path(scratch))
