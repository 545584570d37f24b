-- Writes or deletes sample keys, on this process alone if it can.
--
-- KEYS     one sample or more
-- ARGV[1]  their TTL, or 0 to delete them
--
-- Replies 1 if no replica gets them, else 0. Invariant: a sample does not outlive its TTL.

local unreplicated = stop_replicating()
for i = 1, #KEYS do
  redis.call('DEL', KEYS[i])
  if ARGV[1] ~= '0' then
    redis.call('SET', KEYS[i], '1', 'PX', ARGV[1])
  end
end
return unreplicated and 1 or 0
