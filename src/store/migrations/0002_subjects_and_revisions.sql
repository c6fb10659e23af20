-- Each change of a chat's or a player's row counts, so that a cached copy can be checked and no setting is overwritten.
ALTER TABLE chats ADD COLUMN revision BIGINT NOT NULL DEFAULT 1;
ALTER TABLE players ADD COLUMN revision BIGINT NOT NULL DEFAULT 1;
ALTER TABLE players RENAME COLUMN habits TO preferences;

-- A view or an outbox entry belongs to a subject: its kind and its id. The lower a priority, the sooner it is sent.
ALTER TABLE views RENAME COLUMN session TO subject;
ALTER TABLE views ADD COLUMN kind TEXT NOT NULL DEFAULT 'session';
ALTER TABLE views ADD COLUMN priority BIGINT NOT NULL DEFAULT 0;
-- How often in a row the platform has refused it. `due` then lies in the future.
ALTER TABLE views ADD COLUMN refusals BIGINT NOT NULL DEFAULT 0;
ALTER TABLE outbox RENAME COLUMN session TO subject;
ALTER TABLE outbox ADD COLUMN kind TEXT NOT NULL DEFAULT 'session';
ALTER TABLE outbox ADD COLUMN priority BIGINT NOT NULL DEFAULT 0;

-- When each platform was last within reach, and how long it has been out of reach in all. Stored clocks count from
-- the downtime that all platforms shared until now, so each starts from that.
CREATE TABLE uptime (
    platform TEXT PRIMARY KEY,
    alive BIGINT NOT NULL,
    downtime BIGINT NOT NULL
);
INSERT INTO uptime (platform, alive, downtime)
SELECT platform, (SELECT value FROM meta WHERE name = 'alive'), (SELECT value FROM meta WHERE name = 'downtime')
FROM (SELECT 'telegram' AS platform UNION ALL SELECT 'discord' UNION ALL SELECT 'demo') AS platforms;
DELETE FROM meta WHERE name = 'downtime';

-- The chat in which each player has a private board, and whether a group has been told of those.
ALTER TABLE sessions ADD COLUMN white_board BIGINT;
ALTER TABLE sessions ADD COLUMN black_board BIGINT;
ALTER TABLE chats ADD COLUMN knows_private_boards BIGINT NOT NULL DEFAULT 0;
