"""Spells and features: finding one, compiling it, paying for it and using it; and what a class puts on a sheet."""
