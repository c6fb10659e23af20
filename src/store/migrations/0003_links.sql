-- Personal links to the touch board, by the SHA-256 of their secrets.
CREATE TABLE links (
    hash TEXT PRIMARY KEY,
    player BIGINT NOT NULL,
    expires BIGINT NOT NULL
);
CREATE INDEX links_by_player ON links (player);
