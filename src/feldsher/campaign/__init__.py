"""Campaigns: the one door through which every front end acts, the log, and the SQLite store."""
