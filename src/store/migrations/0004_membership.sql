-- What each Discord server calls the player, as a JSON object by the server's id.
ALTER TABLE players ADD COLUMN nicknames TEXT NOT NULL DEFAULT '{}';

-- Players who have left a group. Their rating there is kept for their return.
CREATE TABLE departures (
    chat BIGINT NOT NULL,
    player BIGINT NOT NULL,
    PRIMARY KEY (player, chat)
);
