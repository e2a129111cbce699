"""The tables of a campaign file. Each format adds to the one before."""

FORMAT = 2
APPLICATION_ID = int.from_bytes(b"SkyR")

ENTRY_COLUMNS = "number, fight, begins_round, jumps_to, quiet, spoken, line, body"

FORMAT_1 = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    "CREATE TABLE campaign (head INTEGER NOT NULL, revision INTEGER NOT NULL, touched INTEGER NOT NULL)",
    """CREATE TABLE entries (
        number INTEGER PRIMARY KEY, fight INTEGER NOT NULL, begins_round INTEGER, jumps_to INTEGER,
        quiet INTEGER NOT NULL, spoken INTEGER NOT NULL, line TEXT NOT NULL, body TEXT NOT NULL)""",
    "CREATE INDEX fights ON entries (fight)",
    "CREATE INDEX speeches ON entries (number) WHERE spoken",
    "CREATE INDEX rounds ON entries (fight, begins_round) WHERE begins_round IS NOT NULL",
    "CREATE INDEX jumps ON entries (number, jumps_to) WHERE jumps_to IS NOT NULL",
    "CREATE TABLE versions (entry INTEGER NOT NULL, key TEXT NOT NULL, body TEXT)",
    "CREATE UNIQUE INDEX by_key ON versions (key, entry)",
    "CREATE INDEX by_entry ON versions (entry)",
    # The records that exist at the head, so that opening never visits those of old fights.
    "CREATE TABLE live (key TEXT PRIMARY KEY) WITHOUT ROWID",
    "INSERT INTO campaign VALUES (0, 0, 0)",
)

TO_FORMAT_2 = (
    "ALTER TABLE campaign ADD COLUMN stamp TEXT NOT NULL DEFAULT ''",
    # A line holds the entries after `fork`. Those up to it are its parent's, or the present line's.
    """CREATE TABLE abandoned (
        id INTEGER PRIMARY KEY, parent INTEGER, fork INTEGER NOT NULL, head INTEGER NOT NULL,
        last INTEGER NOT NULL, place INTEGER NOT NULL, at INTEGER NOT NULL)""",
    """CREATE TABLE abandoned_entries (
        owner INTEGER NOT NULL, number INTEGER NOT NULL, fight INTEGER NOT NULL, begins_round INTEGER,
        jumps_to INTEGER, quiet INTEGER NOT NULL, spoken INTEGER NOT NULL, line TEXT NOT NULL,
        body TEXT NOT NULL, UNIQUE (owner, number))""",
    """CREATE TABLE abandoned_versions (
        owner INTEGER NOT NULL, entry INTEGER NOT NULL, key TEXT NOT NULL, body TEXT,
        UNIQUE (owner, entry, key))""",
    "PRAGMA user_version = 2",
)
