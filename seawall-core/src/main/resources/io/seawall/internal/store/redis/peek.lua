-- Reads an entry's header without its values, which may be large.
--
-- KEYS[1]  the entry
-- ARGV[1]  the header's size
--
-- Replies with the bytes. Invariant: it changes nothing.

return redis.call('GETRANGE', KEYS[1], '0', string.format('%d', ARGV[1] - 1))
