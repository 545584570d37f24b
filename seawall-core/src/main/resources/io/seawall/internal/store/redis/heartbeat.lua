-- Marks a node as alive, and counts those that are.
--
-- KEYS[1]  the roll, a sorted set of nodes by the time at which they last answered
-- ARGV[1]  the node
-- ARGV[2]  how long an answer counts
--
-- Replies with the count. Invariant: the roll disappears with its last node.

local span = tonumber(ARGV[2])
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now - span)
redis.call('ZREMRANGEBYSCORE', KEYS[1], now + span, '+inf')
redis.call('ZADD', KEYS[1], now, ARGV[1])
redis.call('PEXPIRE', KEYS[1], span)
return redis.call('ZCARD', KEYS[1])
