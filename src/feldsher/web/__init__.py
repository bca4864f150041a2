"""The table in a browser: a JSON API over the one door, and the pages that use it."""
