-- A match's finished games are written once, here, rather than with each change of its session.
CREATE TABLE earlier_games (
    session BIGINT NOT NULL,
    number BIGINT NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (session, number)
);
