"""All that a running table holds besides the file."""

from pathlib import Path

from feldsher.web.network import Network
from feldsher.web.reckoner import Reckoner
from feldsher.web.rolls import Rolls
from feldsher.web.screens import Screens
from feldsher.web.stores import Stores


class Room:
    def __init__(self, path: Path, network: Network) -> None:
        self.network = network
        self.stores = Stores(path)
        self.rolls = Rolls()
        self.reckoner = Reckoner(path)
        self.screens = Screens(self.stores, self.rolls)
