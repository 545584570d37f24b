-- Reads how full this server is.
--
-- KEYS[1]  any key of the server, which is not touched
--
-- Replies with the bytes in use and the limit: maxmemory, or else the machine's memory. Both are 0
-- where INFO is forbidden. Invariant: nothing is written.

local info = redis.pcall('INFO', 'memory')
info = type(info) == 'string' and info or ''

local function field(name)
  return tonumber(string.match(info, '\n' .. name .. ':(%d+)') or 0)
end

local limit = field('maxmemory')
return field('used_memory'), limit > 0 and limit or field('total_system_memory')
