-- Whether an owner has banned them. `meta` may also have `closed`, the time since which the bot takes no new group, and
-- a row for each trouble that an owner has been told of.
ALTER TABLE players ADD COLUMN banned BIGINT NOT NULL DEFAULT 0;
