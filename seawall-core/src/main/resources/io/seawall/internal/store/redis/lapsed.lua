-- Takes over write intents that have lapsed.
--
-- KEYS[1]  the sorted set of intents, scored by the time at which they lapse
-- ARGV[1]  the time
-- ARGV[2]  when they lapse again, in case the caller fails too
-- ARGV[3]  a score from this time on was given before the clock was set back
-- ARGV[4]  how many to take
--
-- Replies with their bytes. Invariant: an intent stays in the set until its writes have been made.

local lapsed = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', '0', ARGV[4])
if #lapsed == 0 then
  lapsed = redis.call('ZRANGEBYSCORE', KEYS[1], ARGV[3], '+inf', 'LIMIT', '0', ARGV[4])
end
for _, intent in ipairs(lapsed) do
  -- Out of memory, Redis lets a script go on writing if its first write was a deletion.
  redis.call('ZREM', KEYS[1], intent)
  redis.call('ZADD', KEYS[1], ARGV[2], intent)
end
return lapsed
