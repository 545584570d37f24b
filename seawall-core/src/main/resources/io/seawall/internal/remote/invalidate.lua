-- Records an invalidation.
--
-- lag  the source's lag
--
-- Replies with nothing.
-- Invariant: every slot and any lease are gone, and the entry keeps the time of the write.

return for_each_entry(function(lag)
  lag = tonumber(lag)
  local header = read_header()

  if header.lease ~= NONE then
    header.wasted = math.min(header.wasted + 1, CROWDED)
  end
  end_lease(header)
  header.settles_at, header.revision = now + lag, NONE

  -- Out of memory, Redis lets a script go on writing if its first write was a deletion.
  if key == KEYS[1] then
    redis.call('DEL', key)
  end
  store(pack(header), traced_until(header.settles_at))
end)
