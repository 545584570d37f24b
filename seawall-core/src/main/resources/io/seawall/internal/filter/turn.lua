-- Begins or ends a node's turn to build or publish the filter.
--
-- ARGV[4]  scan, publish or end
-- ARGV[5]  the attempted_at that the node saw
-- ARGV[6]  the manifest that the node saw; at the end, the one that it has published, or nothing
--
-- Replies 1 if the turn is the node's, or was until now, else 0.
-- Invariant: of the nodes that decide on a scan from the same board, one gets the turn.

local step, seen_attempt, its_manifest = ARGV[4], tonumber(ARGV[5]), ARGV[6]

if step == 'end' then
  if busy and holder ~= node then
    return 0
  end
  post('holder', '', 'held_until', 0, 'manifest', its_manifest ~= '' and its_manifest or manifest)
  return 1
end

if busy or time_in(4) ~= seen_attempt or manifest ~= its_manifest then
  return 0
end
extend_turn()
if step == 'scan' then
  post('attempted_at', ARGV[1])
end
return 1
