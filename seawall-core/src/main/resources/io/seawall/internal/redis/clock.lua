-- Reads the server's clock without TIME, from how long a key has left to live.
--
-- KEYS[1]  a key that does not exist
--
-- Replies with the time. Invariant: it leaves no key.

local FAR_AHEAD = 9000000000000

-- Out of memory, Redis lets a script go on writing if its first write was a deletion.
redis.call('DEL', KEYS[1])
redis.call('SET', KEYS[1], '', 'PXAT', whole(FAR_AHEAD))
local left = redis.call('PTTL', KEYS[1])
redis.call('DEL', KEYS[1])
return FAR_AHEAD - left
