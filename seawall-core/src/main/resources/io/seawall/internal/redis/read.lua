-- Reads a key where MGET may be answered by a replica. Proxies send scripts to the primary.
--
-- KEYS[1]  the key
--
-- Replies with its bytes, or nothing if it holds no string. Invariant: it changes nothing.

local value = redis.pcall('GET', KEYS[1])
if type(value) == 'table' and not string.find(value.err, 'WRONGTYPE') then
  value = redis.call('GET', KEYS[1])
end
return type(value) == 'string' and value or ''
