-- Asks for the right to load keys that have no entry at all, which costs a third of claim.lua.
--
-- KEYS  one entry or more
-- ARGV  for each of them: a header that holds a new lease, and how long to keep it
--
-- Replies for each with 1 if the lease was granted, else 0. Invariant: it changes no existing entry.

local replies = {}
for n = 1, #KEYS do
  replies[n] = redis.call('SET', KEYS[n], ARGV[2 * n - 1], 'NX', 'PX', ARGV[2 * n]) and 1 or 0
end
return replies
