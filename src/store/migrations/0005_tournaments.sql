-- `state` is the tournament as JSON. It has a deadline until it is over, and `champion` is a player.
CREATE TABLE tournaments (
    id BIGINT PRIMARY KEY,
    revision BIGINT NOT NULL,
    chat BIGINT NOT NULL,
    started BIGINT NOT NULL,
    champion BIGINT,
    deadline BIGINT,
    touched BIGINT NOT NULL,
    state TEXT NOT NULL
);
CREATE INDEX tournaments_by_chat ON tournaments (chat, touched);
CREATE INDEX tournaments_by_champion ON tournaments (champion) WHERE champion IS NOT NULL;
CREATE INDEX tournaments_by_deadline ON tournaments (deadline) WHERE deadline IS NOT NULL;
