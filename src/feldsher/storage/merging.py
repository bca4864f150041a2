"""Adding to a database the campaigns of another."""

from pathlib import Path
from shutil import copyfile
from tempfile import TemporaryDirectory

from feldsher.migrations.recognising import Recogniser
from feldsher.storage import transplant
from feldsher.storage.faults import refusing
from feldsher.storage.identities import campaigns_in, holds, new_identity
from feldsher.storage.store import Store


def merge(database: Path, source: Path) -> None:
    """One whose name is taken by a different campaign gets a number after it."""
    with refusing(database), TemporaryDirectory(".part", dir=database.parent) as scratch:
        # A copy, since opening a file may change it.
        for file in filter(Path.is_file, source.parent.glob(f"{source.name}*")):
            copyfile(file, Path(scratch, file.name))
        with (
            Store(Path(scratch, source.name), backed_up=False) as other,
            Store(database) as store,
            other.writing() as theirs,
            store.writing() as ours,
        ):
            present = campaigns_in(ours)
            theirs_by_identity = Recogniser(present).known(campaigns_in(theirs))
            names = [each.name for each in theirs_by_identity.values()]
            for identity, held in theirs_by_identity.items():
                if identity in present and not holds(ours, present[identity].id, theirs, held.id):
                    # Played on in both places, they are two now. A try that crashed may have added the second.
                    if any(holds(ours, each.id, theirs, held.id) for each in campaigns_in(ours).values()):
                        continue
                    identity = new_identity()
                if identity not in present:
                    transplant.bring(ours, theirs, held.id, identity, transplant.free_name(ours, held.name, names))
