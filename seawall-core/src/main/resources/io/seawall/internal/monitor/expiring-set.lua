-- Removes the expired members of a set, then adds or removes others.
--
-- KEYS[1]  a sorted set, scored by expiry time
-- ARGV[1]  the time
-- ARGV[2]  members that have expired by this time are removed
-- ARGV[3], ARGV[4] and so on in pairs: a member and its expiry; an expiry in the past removes it
--
-- Replies with three values for each member: EXPIRED, ADDED or PRESENT; the member; its expiry.
-- Invariant: exactly one caller is told that a member was added, and exactly one that it expired.

-- The key outlives its last member by this long, so that a node can still see that member expire.
local LINGER = 10 * 60 * 1000

local now = tonumber(ARGV[1])
local reply, added, last = {}, {}, now

local function append(state, member, expiry)
  reply[#reply + 1], reply[#reply + 2], reply[#reply + 3] = state, member, expiry
end

for _, member in ipairs(redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[2])) do
  append('EXPIRED', member, now)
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

local members = redis.call('ZRANGE', KEYS[1], 0, -1, 'WITHSCORES')
for i = 1, #members, 2 do
  last = tonumber(members[i + 1])
  append(added[members[i]] and 'ADDED' or 'PRESENT', members[i], last)
end
if #ARGV > 3 then
  redis.call('PEXPIRE', KEYS[1], whole(math.max(last - now, 0) + LINGER))
end
return reply
