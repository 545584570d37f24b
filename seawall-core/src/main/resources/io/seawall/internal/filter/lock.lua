-- Takes or releases the rebuild lock, under which a node builds or publishes the filter.
--
-- ARGV[4]  scan, publish or end
-- ARGV[5]  the attempted_at that the node saw
-- ARGV[6]  the manifest that the node saw; at the end, the one that it has published, or nothing
--
-- Replies 1 if the node holds the lock, or held it until now, else 0.
-- Invariant: of the nodes that decide on a scan from the same state, one gets the lock.

local step, seen_attempt, its_manifest = ARGV[4], tonumber(ARGV[5]), ARGV[6]

if step == 'end' then
  if locked and holder ~= node then
    return 0
  end
  store('holder', '', 'held_until', 0, 'manifest', its_manifest ~= '' and its_manifest or manifest)
  return 1
end

if locked or time_in(4) ~= seen_attempt or manifest ~= its_manifest then
  return 0
end
extend_lock()
if step == 'scan' then
  store('attempted_at', ARGV[1])
end
return 1
