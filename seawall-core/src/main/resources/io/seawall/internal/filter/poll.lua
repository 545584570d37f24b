-- Reads the shared state. A node that holds the rebuild lock names itself, which extends the lock.
--
-- ARGV[4..6]  the node's own suspended_at, requested_at and wanted_at
--
-- Replies with the manifest, 1 if a node holds the lock, and the four times.
-- Invariant: those times never decrease. With nothing new to store, this only reads.

local times = {}
for i, name in ipairs({'suspended_at', 'requested_at', 'wanted_at'}) do
  times[i] = time_in(4 + i)
  if tonumber(ARGV[3 + i]) > times[i] then
    times[i] = tonumber(ARGV[3 + i])
    store(name, ARGV[3 + i])
  end
end
if node ~= '' and holder == node then
  extend_lock()
end
return manifest, locked and 1 or 0, time_in(4), times
