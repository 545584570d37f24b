-- Marks a node as alive, and counts those that are.
--
-- KEYS[1]  the roll, a sorted set of nodes by the time at which they last answered
-- ARGV[1]  the node
-- ARGV[2]  how long an answer counts
--
-- Replies with the count. Invariant: the roll disappears with its last node.

local span = tonumber(ARGV[2])
local now = server_time()

redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', whole(now - span))
redis.call('ZREMRANGEBYSCORE', KEYS[1], whole(now + span), '+inf')
redis.call('ZADD', KEYS[1], whole(now), ARGV[1])
redis.call('PEXPIRE', KEYS[1], ARGV[2])
return redis.call('ZCARD', KEYS[1])
