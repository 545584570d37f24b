-- Calls each OptionalCommand. The probe leaves out all of them but one.
--
-- KEYS[1]  a channel to which nobody listens
--
-- Replies with how many of them worked. Invariant: it changes nothing.

local worked = 0
for _, reply in ipairs({redis.pcall('TIME'), redis.pcall('INFO', 'server'),
                        redis.pcall('PUBLISH', KEYS[1], '')}) do
  if type(reply) ~= 'table' or not reply.err then
    worked = worked + 1
  end
end
return worked
