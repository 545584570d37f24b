-- Asks for the right to load a key.
--
-- ARGV[3]  the revision that the caller saw and could not use
-- ARGV[4]  a new lease token
-- ARGV[5]  the cache's generation
-- ARGV[6]  the length of a lease
--
-- Replies with a verdict, and the time at which the source has settled after the last write:
--   GRANTED  load, then fill
--   CHANGED  somebody has stored a value since; read again
--   HELD     somebody is loading; wait
--   CROWDED  somebody is loading, but is unlikely to fill; load without a lease
--
-- Invariant: an entry has at most one lease, and a lease from before a clear keeps nobody waiting.

local seen, token, generation, length = ARGV[3], ARGV[4], ARGV[5], tonumber(ARGV[6])
local header, exists = read_header()

if header.revision ~= NONE and header.revision ~= seen then
  return 'CHANGED', header.settles_at
end

-- A lease that ends too far ahead was granted before the clock was set back.
local left = header.lease_until - now
if header.generation == generation and left > 0 and left <= 2 * length then
  return header.wasted >= CROWDED and 'CROWDED' or 'HELD', header.settles_at
end

header.lease, header.generation, header.lease_until = token, generation, now + length
if exists then
  update(header, 2 * length)
else
  store(header, '', now + 2 * length)
end
return 'GRANTED', header.settles_at
