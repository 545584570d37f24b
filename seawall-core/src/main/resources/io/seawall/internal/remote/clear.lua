-- Gives a cache a new generation, which turns every entry of the old one into a miss.
--
-- ARGV[2]  the cache's id
-- ARGV[3]  for a clear that makes up for lost writes, the age of the newest of them; else 0
-- ARGV[4]  a generation that is known to be younger than those writes
--
-- Replies with the generation.
-- Invariant: any number of nodes that make up for the same outage cause one clear.

local CLEAR, CLEAR_SIZE = '>c8c8I8', 24

local id, age, sufficient = ARGV[2], tonumber(ARGV[3]), ARGV[4]
local log = open()
local clears = redis.call('HGET', KEYS[1], 'clears') or ''
local generation, since, others = log.epoch, log.born, {}

for at = 1, #clears - CLEAR_SIZE + 1, CLEAR_SIZE do
  local its_id, its_generation, its_time = struct.unpack(CLEAR, clears, at)
  if its_id == id then
    generation, since = its_generation, its_time
  else
    others[#others + 1] = string.sub(clears, at, at + CLEAR_SIZE - 1)
  end
end
if generation == sufficient or (since > now - age and since <= now) then
  return generation
end

generation = token_of(record)
append(log)
redis.call('HMSET', KEYS[1], 'cleared', generation,
           'clears', table.concat(others) .. struct.pack(CLEAR, id, generation, now))
return generation
