"""The `feldsher` command."""
