-- Each running process, so that the others know whether its pages and its Discord shards are alive.
CREATE TABLE processes (
    id BIGINT PRIMARY KEY,
    alive BIGINT NOT NULL,
    shards TEXT -- JSON: which it listens to, and for how long they have answered; NULL unless it has only some
);

-- What a user must wait for even after /forget. `mark` is a hash of the user and of what they wait for.
CREATE TABLE waits (
    mark BIGINT PRIMARY KEY,
    expires BIGINT NOT NULL
);
