-- Each time that an agent's file was refused.
CREATE TABLE rejections (
    id INTEGER PRIMARY KEY,
    agent INTEGER NOT NULL REFERENCES agents,
    time INTEGER NOT NULL, -- when the file arrived
    reason TEXT NOT NULL,
    mended INTEGER -- when a good file next arrived, if one has
);
CREATE INDEX rejections_by_agent ON rejections (agent);

-- The distinct games of each series. A game whose fingerprint is here already is a repeat.
CREATE TABLE fingerprints (
    series INTEGER NOT NULL REFERENCES series,
    fingerprint INTEGER NOT NULL,
    PRIMARY KEY (series, fingerprint)
) WITHOUT ROWID;

-- For each seat its own options, limit and cores, as JSON; null where no seat has any.
ALTER TABLE games ADD COLUMN seat_terms TEXT;

-- What the agents reported of their searches, as `reports.rs` packs it; null where none did.
ALTER TABLE games ADD COLUMN reports BLOB;

-- Where the build came from and what it calls itself, as JSON; null if nothing is known.
ALTER TABLE entrants ADD COLUMN provenance TEXT;
