-- Deletes a key that the round trip has left.
--
-- KEYS[1]  the key
--
-- Replies with nothing.

redis.call('DEL', KEYS[1])
