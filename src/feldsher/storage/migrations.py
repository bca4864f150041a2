"""Format 1 is schema/*.sql, which never changes once released. Each script here makes the next format from the last."""

from feldsher.storage import seats

FORMAT_2 = """
-- Where the file's state comes among its backups: see `Mark` in copies.py.
ALTER TABLE mark ADD COLUMN serial INTEGER NOT NULL DEFAULT 0;
ALTER TABLE mark ADD COLUMN began INTEGER NOT NULL DEFAULT 0;
ALTER TABLE mark ADD COLUMN played INTEGER NOT NULL DEFAULT 0;

-- Actions that wait for real dice. `sender` is a front end's name for whoever sent one.
CREATE TABLE pending_actions (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    sender TEXT NOT NULL,
    body BLOB NOT NULL, -- JSON
    PRIMARY KEY (campaign, sender)
);

-- Digital rolls made for a player's actions that were not then played.
CREATE TABLE held_rolls (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    character TEXT NOT NULL,
    expires INTEGER NOT NULL, -- Unix time
    body BLOB NOT NULL, -- JSON
    PRIMARY KEY (campaign, character)
);
"""

# Of a campaign that was made with none: its file's line, its id there, and the end of its first entry if it has one.
FORMER_IDENTITY = """(SELECT line FROM mark) || '-' || id || '-'
    || coalesce((SELECT hex(substr(body, -12)) FROM entries WHERE campaign = campaigns.id AND number = 1), '')"""

FORMAT_3 = f"""
-- Outlives the name, and unlike the id is the same in every file: see identities.py.
ALTER TABLE campaigns ADD COLUMN identity TEXT;
UPDATE campaigns SET identity = {FORMER_IDENTITY};
CREATE UNIQUE INDEX campaigns_by_identity ON campaigns (identity);
{seats.FORMAT_3}"""

MIGRATIONS: tuple[str, ...] = (FORMAT_2, FORMAT_3)
