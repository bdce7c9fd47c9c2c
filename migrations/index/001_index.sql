-- "rteI": tells an index from any other SQLite file.
PRAGMA application_id = 0x72746549;

CREATE TABLE files (
    id INTEGER PRIMARY KEY,
    path TEXT NOT NULL UNIQUE, -- absolute
    -- Its size, time and the flags it was read with; NULL until all of it is indexed.
    stamp TEXT
) STRICT;
CREATE INDEX files_unfinished ON files (id) WHERE stamp IS NULL;

-- A stretch of a file that is read as one document. Its hash tells whether it is still the same.
CREATE TABLE sections (
    id INTEGER PRIMARY KEY,
    file INTEGER NOT NULL,
    hash INTEGER NOT NULL,
    line INTEGER NOT NULL
) STRICT;
CREATE INDEX sections_of_file ON sections (file);

CREATE TABLE blocks (
    id INTEGER PRIMARY KEY,
    section INTEGER NOT NULL,
    -- Up to 32 sentences, each with its text and its trees: postcard, LZ4, then a checksum.
    sentences BLOB NOT NULL
) STRICT;
CREATE INDEX blocks_of_section ON blocks (section);

-- The words of each sentence. Its rowid is its block's id * 32 + its place there.
CREATE VIRTUAL TABLE postings USING fts5 (
    words, content = '', contentless_delete = 1, detail = none, tokenize = ascii
);
