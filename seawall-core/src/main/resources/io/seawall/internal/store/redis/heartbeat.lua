-- Marks a node as alive, and counts those that are.
--
-- KEYS[1]  the roll, a sorted set of nodes by the time at which they last answered
-- ARGV[1]  the node. The name of one that reads compressed values ends with '+'.
-- ARGV[2]  how long an answer counts
--
-- Replies with the count, and how many of the latest 32 read no compressed values.
-- Invariant: the roll disappears with its last node.

local span = tonumber(ARGV[2])
local now = server_time()

redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', whole(now - span))
redis.call('ZREMRANGEBYSCORE', KEYS[1], whole(now + span), '+inf')
redis.call('ZADD', KEYS[1], whole(now), ARGV[1])
redis.call('PEXPIRE', KEYS[1], ARGV[2])

local older = 0
for _, node in ipairs(redis.call('ZRANGE', KEYS[1], '-32', '-1')) do
  older = older + (string.sub(node, -1) == '+' and 0 or 1)
end
return redis.call('ZCARD', KEYS[1]), older
