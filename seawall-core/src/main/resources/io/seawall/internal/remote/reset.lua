-- Begins the log anew, which gives every cache a new generation.
--
-- ARGV[2]  names the restart that brought old data back
--
-- Replies with nothing. Invariant: any number of nodes that report one restart cause one reset.

if open().cause ~= ARGV[2] then
  begin_life(ARGV[2])
end
