-- Times are milliseconds since 1970 in UTC.

CREATE TABLE facts (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;

-- Results are comparable within one game, revision of its rules, and limit.
CREATE TABLE contests (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    revision INTEGER NOT NULL,
    terms TEXT NOT NULL, -- JSON
    rank INTEGER, -- its place in the settings, or null if it is not played now
    UNIQUE (game, revision, terms)
);

CREATE TABLE agents (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    house INTEGER NOT NULL DEFAULT 0,
    playing INTEGER REFERENCES entrants, -- null if it is retired or has no good build
    source TEXT, -- the path last seen, or null if that is gone
    signature TEXT, -- of the source when it was last examined
    rejected TEXT -- why the newest file was refused
);

-- One build under one agent's name.
CREATE TABLE entrants (
    id INTEGER PRIMARY KEY,
    agent INTEGER NOT NULL REFERENCES agents,
    build TEXT NOT NULL,
    UNIQUE (agent, build)
);

-- Each time that an entrant became its agent's playing one.
CREATE TABLE arrivals (
    id INTEGER PRIMARY KEY,
    entrant INTEGER NOT NULL REFERENCES entrants,
    time INTEGER NOT NULL
);
CREATE INDEX arrivals_by_entrant ON arrivals (entrant);

-- The outcome of an entrant's trial in one game.
CREATE TABLE entries (
    entrant INTEGER NOT NULL REFERENCES entrants,
    game TEXT NOT NULL,
    refusal TEXT, -- null if it passed
    PRIMARY KEY (entrant, game)
) WITHOUT ROWID;

CREATE TABLE series (
    id INTEGER PRIMARY KEY,
    contest INTEGER NOT NULL REFERENCES contests,
    purpose TEXT NOT NULL,
    newest INTEGER NOT NULL REFERENCES entrants, -- the highest in the lineup
    lineup TEXT NOT NULL, -- entrants, parted by spaces
    next_round INTEGER NOT NULL, -- one more than the highest stored
    tally BLOB NOT NULL, -- MessagePack, derived from the games
    UNIQUE (contest, purpose, newest, lineup)
);

-- Lists are parted by spaces. `members`, `scores` and `places` have an entry for each seat.
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    series INTEGER NOT NULL REFERENCES series,
    round INTEGER NOT NULL,
    members TEXT NOT NULL, -- indexes into the series' lineup
    seed INTEGER NOT NULL,
    opening INTEGER NOT NULL, -- 1 if `start` was given, 0 if it follows from the seed
    start TEXT NOT NULL,
    moves TEXT NOT NULL,
    times BLOB NOT NULL, -- microseconds for each move, as a MessagePack list
    scores TEXT NOT NULL,
    places TEXT NOT NULL,
    ending TEXT NOT NULL,
    forfeits TEXT, -- JSON
    machine TEXT,
    finished INTEGER NOT NULL,
    UNIQUE (series, round)
);
CREATE INDEX forfeited_games ON games (id) WHERE forfeits IS NOT NULL;

CREATE TABLE appearances (
    agent INTEGER NOT NULL,
    game INTEGER NOT NULL,
    forfeited INTEGER NOT NULL,
    PRIMARY KEY (agent, game)
) WITHOUT ROWID;
CREATE INDEX forfeits_by_agent ON appearances (agent, game) WHERE forfeited;

CREATE TABLE logs (
    game INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (game, seat)
);

-- A sequential test of one of an agent's builds against another. Its games have the purpose `test:ID`.
CREATE TABLE tests (
    id INTEGER PRIMARY KEY,
    contest INTEGER NOT NULL REFERENCES contests,
    candidate INTEGER NOT NULL REFERENCES entrants,
    baseline INTEGER NOT NULL REFERENCES entrants,
    against TEXT NOT NULL, -- JSON: what the baseline is to the agent
    seed INTEGER NOT NULL,
    summary TEXT NOT NULL, -- JSON: the rules, and all that is derived from the games
    started INTEGER NOT NULL,
    finished INTEGER
);
CREATE INDEX tests_by_candidate ON tests (candidate);
CREATE INDEX running_tests ON tests (id) WHERE finished IS NULL;

-- A heuristic's results on a puzzle's bundled set. They are comparable within one revision.
CREATE TABLE heuristics (
    build TEXT NOT NULL,
    puzzle TEXT NOT NULL,
    revision INTEGER NOT NULL,
    verdict TEXT NOT NULL, -- JSON
    PRIMARY KEY (build, puzzle, revision)
);
