-- One schema for SQLite and PostgreSQL: only BIGINT and TEXT. Times are milliseconds since 1970.

-- `version`, and the heartbeat: `alive` and `downtime`.
CREATE TABLE meta (
    name TEXT PRIMARY KEY,
    value BIGINT NOT NULL
);
INSERT INTO meta (name, value) VALUES ('version', 0), ('alive', 0), ('downtime', 0);

CREATE TABLE chats (
    id BIGINT PRIMARY KEY,
    platform TEXT NOT NULL,
    external BIGINT, -- NULL once a private chat's user is forgotten
    private BIGINT NOT NULL,
    title TEXT NOT NULL,
    server BIGINT,
    settings TEXT NOT NULL,
    parked BIGINT NOT NULL DEFAULT 0,
    no_pictures_until BIGINT NOT NULL DEFAULT 0,
    paced_until BIGINT NOT NULL DEFAULT 0,
    not_before BIGINT NOT NULL DEFAULT 0,
    leased_by BIGINT NOT NULL DEFAULT 0,
    leased_until BIGINT NOT NULL DEFAULT 0,
    UNIQUE (platform, external)
);

CREATE TABLE players (
    id BIGINT PRIMARY KEY,
    platform TEXT NOT NULL,
    external BIGINT, -- NULL once forgotten
    name TEXT NOT NULL,
    handle TEXT, -- in lower case
    habits TEXT NOT NULL,
    UNIQUE (platform, external)
);
CREATE INDEX players_by_handle ON players (handle) WHERE handle IS NOT NULL;

-- `state` is the session as JSON. The other columns repeat what it is looked up by.
CREATE TABLE sessions (
    id BIGINT PRIMARY KEY,
    revision BIGINT NOT NULL,
    status TEXT NOT NULL,
    white BIGINT,
    black BIGINT,
    white_chat BIGINT NOT NULL,
    black_chat BIGINT NOT NULL,
    code TEXT,
    deadline BIGINT,
    touched BIGINT NOT NULL,
    state TEXT NOT NULL
);
CREATE INDEX sessions_by_white ON sessions (white, status);
CREATE INDEX sessions_by_black ON sessions (black, status);
CREATE INDEX sessions_by_white_chat ON sessions (white_chat, status);
CREATE INDEX sessions_by_black_chat ON sessions (black_chat, status);
CREATE UNIQUE INDEX sessions_by_code ON sessions (code) WHERE code IS NOT NULL;
CREATE INDEX sessions_by_deadline ON sessions (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX sessions_closed ON sessions (touched) WHERE status = 'closed';

-- A message that shows a session. `wanted` counts its changes and `shown` is the last one delivered; `repost` and
-- `ping` are the last changes that asked for a new message, and for a new message that notifies.
CREATE TABLE views (
    session BIGINT NOT NULL,
    chat BIGINT NOT NULL,
    role TEXT NOT NULL,
    message BIGINT,
    has_picture BIGINT NOT NULL DEFAULT 0,
    wanted BIGINT NOT NULL,
    shown BIGINT NOT NULL DEFAULT 0,
    repost BIGINT NOT NULL,
    ping BIGINT NOT NULL,
    due BIGINT, -- NULL when up to date or parked
    PRIMARY KEY (session, chat, role)
);
CREATE INDEX views_by_message ON views (chat, message);
CREATE INDEX views_due ON views (chat) WHERE due IS NOT NULL;

CREATE TABLE outbox (
    id BIGINT PRIMARY KEY,
    chat BIGINT NOT NULL,
    session BIGINT NOT NULL,
    made BIGINT NOT NULL,
    item TEXT NOT NULL
);
CREATE INDEX outbox_by_chat ON outbox (chat, made);

CREATE TABLE inputs (
    platform TEXT NOT NULL,
    id TEXT NOT NULL,
    seen BIGINT NOT NULL,
    PRIMARY KEY (platform, id)
);
CREATE INDEX inputs_by_age ON inputs (seen);

-- One row for each person in a finished game.
CREATE TABLE results (
    session BIGINT NOT NULL,
    game BIGINT NOT NULL,
    player BIGINT NOT NULL,
    opponent BIGINT, -- NULL for the computer
    won BIGINT NOT NULL,
    lost BIGINT NOT NULL,
    reason TEXT NOT NULL,
    finished BIGINT NOT NULL,
    doubles BIGINT NOT NULL,
    ones BIGINT NOT NULL,
    twos BIGINT NOT NULL,
    threes BIGINT NOT NULL,
    fours BIGINT NOT NULL,
    fives BIGINT NOT NULL,
    sixes BIGINT NOT NULL,
    PRIMARY KEY (session, game, player)
);
CREATE INDEX results_by_player ON results (player, opponent);

-- Glicko-2, in millionths.
CREATE TABLE ratings (
    chat BIGINT NOT NULL,
    player BIGINT NOT NULL,
    rating BIGINT NOT NULL,
    deviation BIGINT NOT NULL,
    volatility BIGINT NOT NULL,
    games BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    PRIMARY KEY (chat, player)
);
CREATE INDEX ratings_by_player ON ratings (player);
