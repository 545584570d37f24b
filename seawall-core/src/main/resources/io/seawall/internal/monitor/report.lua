-- Stores a node's report.
--
-- KEYS[1]  the report
-- ARGV[1]  its bytes
-- ARGV[2]  its TTL
--
-- Replies with nothing. Invariant: a report disappears soon after its node.

-- Out of memory, Redis lets a script go on writing if its first write was a deletion.
redis.call('DEL', KEYS[1])
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
