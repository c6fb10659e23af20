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

-- When the player's last rated game in the club ended. A rating grows less certain from then on.
ALTER TABLE ratings ADD COLUMN played BIGINT NOT NULL DEFAULT 0;
UPDATE ratings SET played = COALESCE((
    SELECT MAX(finished) FROM results JOIN chats ON chats.id = results.chat
    WHERE results.player = ratings.player AND unrated IS NULL AND (chats.id = ratings.club OR chats.club = ratings.club)
), 0);

-- Players who are level share a `place`, each on a `line` of their own. No rating is settled in fewer than nine games.
ALTER TABLE podiums RENAME COLUMN place TO line;
ALTER TABLE podiums ADD COLUMN place BIGINT NOT NULL DEFAULT 0;
ALTER TABLE podiums ADD COLUMN provisional BIGINT NOT NULL DEFAULT 0;
UPDATE podiums SET provisional = CASE WHEN games < 9 THEN 1 ELSE 0 END, place = (
    SELECT MIN(other.line) FROM podiums AS other WHERE other.club = podiums.club AND other.season = podiums.season
    AND other.rating = podiums.rating AND other.games = podiums.games AND other.wins = podiums.wins
);
