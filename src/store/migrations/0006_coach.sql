-- Days are counted from 1970, in UTC. Each `state` and `problem` is JSON.

-- One player's board for a lesson or a puzzle.
CREATE TABLE exercises (
    id BIGINT PRIMARY KEY,
    revision BIGINT NOT NULL,
    player BIGINT NOT NULL,
    chat BIGINT NOT NULL,
    kind TEXT NOT NULL,
    touched BIGINT NOT NULL,
    state TEXT NOT NULL,
    UNIQUE (player, chat, kind)
);
CREATE INDEX exercises_by_age ON exercises (touched);

-- A player's record with puzzles.
CREATE TABLE learners (
    player BIGINT PRIMARY KEY,
    revision BIGINT NOT NULL,
    state TEXT NOT NULL
);

-- The expert's review of a finished game, made when it is first needed.
CREATE TABLE reviews (
    session BIGINT NOT NULL,
    game BIGINT NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (session, game)
);
-- In hundredths of a percent. NULL until the game is reviewed, and for a player who had no real choice.
ALTER TABLE results ADD COLUMN accuracy BIGINT;

-- A player's own mistakes that they have yet to solve.
CREATE TABLE mistakes (
    player BIGINT NOT NULL,
    session BIGINT NOT NULL,
    game BIGINT NOT NULL,
    turn BIGINT NOT NULL,
    cost BIGINT NOT NULL, -- in thousandths of a point
    due BIGINT NOT NULL,
    misses BIGINT NOT NULL,
    problem TEXT NOT NULL,
    PRIMARY KEY (player, session, game, turn)
);

-- A group's puzzle of the day.
CREATE TABLE dailies (
    id BIGINT PRIMARY KEY,
    revision BIGINT NOT NULL,
    chat BIGINT NOT NULL UNIQUE,
    deadline BIGINT,
    touched BIGINT NOT NULL,
    state TEXT NOT NULL
);
CREATE INDEX dailies_by_deadline ON dailies (deadline) WHERE deadline IS NOT NULL;

-- Who has opened a day's puzzle from which group.
CREATE TABLE daily_entries (
    day BIGINT NOT NULL,
    player BIGINT NOT NULL,
    chat BIGINT NOT NULL,
    solved BIGINT, -- NULL until they answer
    answered BIGINT,
    PRIMARY KEY (day, player, chat)
);
