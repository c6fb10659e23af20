-- What lets the bot edit a message in a chat that it is not in, and until when.
ALTER TABLE views ADD COLUMN permit TEXT;
ALTER TABLE views ADD COLUMN permit_until BIGINT NOT NULL DEFAULT 0;

-- The dice secrets of a day's inline challenges are made from its key, so that a query need store nothing.
CREATE TABLE dice_keys (
    day BIGINT PRIMARY KEY,
    secret TEXT NOT NULL
);
