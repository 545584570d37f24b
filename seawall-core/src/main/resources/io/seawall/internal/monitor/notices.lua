-- Takes down the notices whose time is up, then pins or withdraws others.
--
-- KEYS[1]  the board, a sorted set of notices by the time at which they end
-- ARGV[1]  the time
-- ARGV[2]  notices that have ended by this time lapse
-- ARGV[3], ARGV[4] and so on in pairs: a notice and its end, which withdraws it if that is past
--
-- Replies with three values for each notice: LAPSED, ADDED or STANDING; the notice; its end.
-- Invariant: one caller alone is told that a notice was added, and one alone that it has lapsed.

-- A lapse waits this long for a node to hear of it.
local LINGER = 10 * 60 * 1000

local now = tonumber(ARGV[1])
local reply, added, last = {}, {}, now

local function tell(state, notice, ends)
  reply[#reply + 1], reply[#reply + 2], reply[#reply + 3] = state, notice, ends
end

for _, notice in ipairs(redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[2])) do
  tell('LAPSED', notice, now)
end
-- Out of memory, Redis lets a script go on writing if its first write was a deletion.
if #reply > 0 or #ARGV > 3 then
  redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', ARGV[2])
end

for i = 3, #ARGV - 2, 2 do
  if tonumber(ARGV[i + 1]) > now then
    added[ARGV[i]] = redis.call('ZADD', KEYS[1], ARGV[i + 1], ARGV[i]) == 1
  else
    redis.call('ZREM', KEYS[1], ARGV[i])
  end
end

local standing = redis.call('ZRANGE', KEYS[1], 0, -1, 'WITHSCORES')
for i = 1, #standing, 2 do
  last = tonumber(standing[i + 1])
  tell(added[standing[i]] and 'ADDED' or 'STANDING', standing[i], last)
end
if #ARGV > 3 then
  redis.call('PEXPIRE', KEYS[1], string.format('%d', math.max(last - now, 0) + LINGER))
end
return reply
