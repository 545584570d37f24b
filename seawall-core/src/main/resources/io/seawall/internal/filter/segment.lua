-- Stores one segment of a filter.
--
-- KEYS[1]  the segment
-- ARGV[1]  its bytes
-- ARGV[2]  its TTL
--
-- Replies with nothing. Invariant: a segment is written whole, and never changed in place.

redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
