-- Records an invalidation.
--
-- lag  the source's lag
--
-- Replies with nothing.
-- Invariant: every slot and any lease are gone, and the entry keeps the time of the write.

-- An invalidation that the network held up must not hide a later write from put.lua. A time further
-- ahead than a write could have left is from before the clock was set back.
local function latest_settling(earlier, lag)
  if earlier <= now + lag then
    return now + lag
  end
  return math.max(now + lag, math.min(earlier, server_time() + lag))
end

return for_each_entry(function(lag)
  lag = tonumber(lag)
  local header = read_header()

  if header.lease ~= NONE then
    header.broken_leases = math.min(header.broken_leases + 1, CONTENDED)
  end
  end_lease(header)
  header.lag_window_end, header.revision = latest_settling(header.lag_window_end, lag), NONE

  -- Out of memory, Redis lets a script go on writing if its first write was a deletion.
  if key == KEYS[1] then
    redis.call('DEL', key)
  end
  store(pack(header), remember_write_until(header.lag_window_end))
end)
