-- Records an invalidation.
--
-- lag     the source's lag
-- always  1 to leave a tombstone even if the key has no entry
-- repair  1 if it is made for an earlier write, and no caller waits for it
--
-- Replies 1 if it left a tombstone, else 0; and where the lag window of the previous write ended, or 0.
-- Invariant: every slot and any lease are gone, and a tombstone keeps the time of the write.

-- An invalidation that the network held up is dated by its arrival. So it does not hide a later write
-- from a put, and that write does not hide it. A repair leaves the later write's time. A time further
-- ahead than a write could have left is from before the clock was set back.
local function latest_settling(earlier, lag, repair)
  if earlier <= now + lag then
    return now + lag
  end
  local on_arrival = server_time() + lag
  return math.max(now + lag, repair == '1' and math.min(earlier, on_arrival) or on_arrival)
end

return for_each_entry(function(lag, always, repair)
  lag = tonumber(lag)
  local header, exists = read_header()

  -- Out of memory, Redis lets a script go on writing if its first write was a deletion.
  if n == 1 or (not exists and always == '0') then
    redis.call('DEL', KEYS[n])
  end
  if not exists and always == '0' then
    return 0, 0
  end

  if header.lease ~= NONE then
    header.broken_leases = math.min(header.broken_leases + 1, CONTENDED)
  end
  end_lease(header)
  local earlier = header.lag_window_end
  header.lag_window_end, header.revision = latest_settling(earlier, lag, repair), NONE

  store(pack(header), remember_write_until(header.lag_window_end))
  return 1, earlier
end)
