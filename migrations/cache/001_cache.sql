-- "rteC": tells a cache from any other SQLite file.
PRAGMA application_id = 0x72746543;

-- Ids rise with time, so the oldest entries are the first to go.
CREATE TABLE entries (
    id    INTEGER PRIMARY KEY,
    key   BLOB NOT NULL UNIQUE,  -- a 128-bit hash of all that the value depends on
    value BLOB NOT NULL          -- postcard, then a 64-bit checksum seeded by the key
) STRICT;
