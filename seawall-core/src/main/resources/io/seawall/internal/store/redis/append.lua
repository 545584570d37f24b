-- Adds a record to the log.
--
-- Replies with nothing. Invariant: records have consecutive numbers, and the newest is never trimmed.

append(open())
