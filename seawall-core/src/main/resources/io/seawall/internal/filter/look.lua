-- Reads the board. A node that is at work names itself, which extends its turn.
--
-- ARGV[4..6]  the node's own suspended_at, requested_at and wanted_at
--
-- Replies with the manifest, 1 if a node has the turn, and the four times.
-- Invariant: those times never go back. With nothing new to post, this only reads.

local times = {}
for i, name in ipairs({'suspended_at', 'requested_at', 'wanted_at'}) do
  times[i] = time_in(4 + i)
  if tonumber(ARGV[3 + i]) > times[i] then
    times[i] = tonumber(ARGV[3 + i])
    post(name, ARGV[3 + i])
  end
end
if node ~= '' and holder == node then
  extend_turn()
end
return manifest, busy and 1 or 0, time_in(4), unpack(times)
