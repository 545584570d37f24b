-- Begins the log anew, which gives every cache a new generation.
--
-- ARGV[2]  names the restart that brought old data back
--
-- Replies with nothing. Invariant: any number of nodes that report one restart cause one reset.

-- Shards often restart together, so the log remembers the run ids of the last hundred.
local MOST_BYTES = 100 * 40

local causes = open().cause or ''
if not string.find(causes, ARGV[2], 1, true) then
  begin_life(string.sub(ARGV[2] .. causes, 1, MOST_BYTES))
end
