"""The second release's shipped rules that were wrong. Never edited: it stands for what is on people's disks."""

from feldsher.core.world import Superseded

SUPERSEDED: Superseded = {
    ("effects", "rage"): "f8ee9398",
    ("effects", "against-charm"): "ea4e82df",
    ("effects", "duergar-resilience"): "89c7dcb6",
    ("effects", "brave"): "c5e47aff",
    ("effects", "dark-devotion"): "d45dc1b9",
    ("effects", "fey-ancestry"): "9ea5f880",
    ("effects", "two-heads"): "55265536",
    ("effects", "two-headed"): "8641f0b7",
    ("effects", "light-sensitivity"): "47968fb2",
    ("effects", "assassinate"): "a57c6c73",
    ("effects", "martial-advantage"): "3208a56a",
    ("effects", "sneak-attack-2d6"): "07dc8978",
    ("effects", "sneak-attack-4d6"): "7a203328",
    ("effects", "bright-light"): None,
    ("effects", "against-fear"): None,
    ("effects", "against-paralysis"): None,
    ("effects", "against-daze"): None,
    ("effects", "against-illusion"): None,
    ("effects", "target-surprised"): None,
    ("injuries", "psychic"): "eb4d9231",
}
