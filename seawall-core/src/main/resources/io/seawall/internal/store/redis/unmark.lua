-- Removes a mark that the nodes no longer renew.
--
-- KEYS[1]  the mark
--
-- Replies with nothing. Invariant: no mark grows old unless its data does.

redis.call('DEL', KEYS[1])
