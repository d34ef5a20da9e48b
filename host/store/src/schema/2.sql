-- Each time that an agent's file was refused.
CREATE TABLE rejections (
    id INTEGER PRIMARY KEY,
    agent INTEGER NOT NULL REFERENCES agents,
    time INTEGER NOT NULL, -- when the file arrived
    reason TEXT NOT NULL,
    mended INTEGER -- when a good file next arrived, if one has
);
CREATE INDEX rejections_by_agent ON rejections (agent);
