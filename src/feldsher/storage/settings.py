"""Small values that are kept under a key: of the whole file, or of one campaign, chat or request."""

from typing import Generic, TypeVar

from feldsher.storage.store import Store

T = TypeVar("T", int, str)


class Setting(Generic[T]):
    def __init__(self, name: str, kind: type[T]) -> None:
        self._name = name
        self._kind: type[T] = kind

    def key(self, of: int | str | None = None) -> str:
        return self._name if of is None else f"{self._name} {of}"

    def get(self, store: Store, of: int | str | None = None) -> T | None:
        return store.first(self._kind, "SELECT value FROM settings WHERE key = ?", self.key(of))

    def put(self, store: Store, value: T, of: int | str | None = None) -> None:
        store.change("INSERT OR REPLACE INTO settings VALUES (?, ?)", self.key(of), value)

    def clear(self, store: Store, of: int | str | None = None) -> None:
        store.change("DELETE FROM settings WHERE key = ?", self.key(of))


# The id of the terminal's campaign, and by a request's key, of the one that its import made.
CHOSEN, IMPORTED = Setting("chosen", int), Setting("import", int)
# The addresses at which phones are let in, as JSON.
PHONES = Setting("phones", str)
# By a chat's table: the evening on which its GM was last told.
BACKUPS_FAILING = Setting("backups failing", int)
# By a campaign's id: whether it is put away, and whose rolls are asked for, as JSON.
AWAY, DICE = Setting("away", int), Setting("dice", str)
# These go with their campaign when it is deleted or restored.
OF_A_CAMPAIGN = (AWAY, DICE)
