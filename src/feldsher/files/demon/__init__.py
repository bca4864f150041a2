"""The files of Demon: The Fallen."""
