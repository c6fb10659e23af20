-- A club has one table, one run of seasons and one set of settings. It is a chat, under the chat's id, or a Discord
-- server, under the negated id of the server. `club` is set once a channel has joined its server's.
ALTER TABLE chats ADD COLUMN club BIGINT;
CREATE INDEX chats_by_club ON chats (club) WHERE club IS NOT NULL;
ALTER TABLE ratings RENAME COLUMN chat TO club;

CREATE TABLE servers (
    club BIGINT PRIMARY KEY,
    settings TEXT NOT NULL
);

-- The seasons that have ended. Each began as the one before it ended.
CREATE TABLE seasons (
    club BIGINT NOT NULL,
    number BIGINT NOT NULL,
    ended BIGINT NOT NULL,
    PRIMARY KEY (club, number)
);

CREATE TABLE podiums (
    club BIGINT NOT NULL,
    season BIGINT NOT NULL,
    place BIGINT NOT NULL,
    player BIGINT NOT NULL,
    rating BIGINT NOT NULL,
    games BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    PRIMARY KEY (club, season, place)
);
CREATE INDEX podiums_by_player ON podiums (player);

-- The chat in which the player sat, the computer's level if it was the opponent, and why the game was not rated.
ALTER TABLE results ADD COLUMN chat BIGINT NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN level TEXT;
ALTER TABLE results ADD COLUMN unrated TEXT;
UPDATE results SET
    chat = CASE WHEN sessions.white = results.player THEN sessions.white_chat ELSE sessions.black_chat END,
    level = CASE
        WHEN sessions.state LIKE '%"computer":"easy"%' THEN 'easy'
        WHEN sessions.state LIKE '%"computer":"medium"%' THEN 'medium'
        WHEN sessions.state LIKE '%"computer":"expert"%' THEN 'expert'
    END,
    unrated = CASE
        WHEN results.opponent IS NULL THEN 'computer'
        WHEN sessions.white_chat <> sessions.black_chat THEN 'apart'
        WHEN sessions.state LIKE '%"hints":true%' THEN 'hints'
    END
FROM sessions WHERE sessions.id = results.session;
CREATE INDEX results_by_chat ON results (chat, finished);
