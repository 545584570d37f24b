-- Definitions for the scripts on a filter's state. SharedFilterState.java explains the times.
--
-- KEYS[1]  the state, a hash: manifest, holder and held_until (the rebuild lock),
--          attempted_at, suspended_at, requested_at, wanted_at
-- ARGV[1]  the time, on the clock of the server that holds the change log
-- ARGV[2]  the node, or nothing
-- ARGV[3]  the state's TTL, from its last change

local LOCK_TTL = 3000

local now, node = tonumber(ARGV[1]), ARGV[2]

local fields = redis.pcall('HMGET', KEYS[1], 'manifest', 'holder', 'held_until', 'attempted_at',
                           'suspended_at', 'requested_at', 'wanted_at')
if fields.err then
  redis.call('DEL', KEYS[1])
end

local manifest, holder = fields[1] or '', fields[2]

-- A time that lies far ahead was written before the clock was set back.
local function time_in(field)
  local time = tonumber(fields[field] or '') or 0
  return time <= now + 2 * LOCK_TTL and time or 0
end

local locked = time_in(3) > now

local function store(...)
  redis.call('HMSET', KEYS[1], ...)
  redis.call('PEXPIRE', KEYS[1], ARGV[3])
end

local function extend_lock()
  store('holder', node, 'held_until', whole(now + LOCK_TTL))
end

