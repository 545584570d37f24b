-- Gives a cache a new generation, which turns every entry of the old one into a miss.
--
-- ARGV[2]  the cache's id
-- ARGV[3]  for a clear that makes up for lost writes, the age of the newest of them; else 0
-- ARGV[4]  a generation that is known to be younger than those writes
--
-- Replies with the generation; the one before this call; and when a clear began that one, or 0.
-- Invariant: any number of nodes that make up for the same outage cause one clear.

local CLEAR, CLEAR_SIZE = '>c8c8I8', 24

local id, age, sufficient = ARGV[2], tonumber(ARGV[3]), ARGV[4]
local log = open()
local clears = redis.call('HGET', KEYS[1], 'clears') or ''
local generation, since, others = log.epoch, log.born, clears

local at = string.find(clears, id, 1, true)
while at and (at % CLEAR_SIZE ~= 1 or at + CLEAR_SIZE - 1 > #clears) do
  at = string.find(clears, id, at + 1, true)
end
if at then
  generation, since = select(2, struct.unpack(CLEAR, clears, at))
  others = string.sub(clears, 1, at - 1) .. string.sub(clears, at + CLEAR_SIZE)
end
local previous, previous_at = generation, at and since or 0

-- A caller's own clear does not make up for an earlier write, because that caller may go on to put
-- a value from before that write.
local repair_field = 'repair:' .. id
local is_repair = not at or redis.call('HGET', KEYS[1], repair_field) == generation
if generation == sufficient or (is_repair and since > now - age and since <= now) then
  return generation, previous, previous_at
end

generation = token_of(record)
append(log)
redis.call('HMSET', KEYS[1], 'cleared', generation,
           'clears', string.sub(others, 1, #others - #others % CLEAR_SIZE)
                     .. struct.pack(CLEAR, id, generation, now))
if age > 0 then
  redis.call('HMSET', KEYS[1], repair_field, generation)
end
return generation, previous, previous_at
