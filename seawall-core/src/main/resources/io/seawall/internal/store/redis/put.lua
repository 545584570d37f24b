-- Stores a value that the caller has written to the source.
--
-- entry         the whole new entry
-- overtaken_by  an earlier write that settles after this time came while the value was being made
-- lasting       1 if no other earlier write may shorten its life
-- heard         1 if its node has heard of a write meanwhile, of which the entry should have a trace
--
-- Replies 1 if it was stored, and 0 if it was overtaken or came too late.
-- Invariant: once it is stored, every older slot and any lease are gone, and the entry keeps the
-- time of the write.

local SKIPS_REFRESH = 2
local SETTLES_AT, DEADLINES_AT = 10, 82 -- Where these begin in an entry.

-- A connection that its node has given up can still deliver, long after later writes. Such a put is
-- known by the trace of a write that is clearly newer, or by its age once that trace may be gone.
-- The margins are for the error in nodes' readings of the clock, and between servers' clocks.
local NEWER_BY, TOO_OLD = 100, 10000

-- An earlier time is no write's. See stamp.lua.
local LONG_AGO = 1000000000000

local arrived_at

return for_each_entry(function(entry, overtaken_by, lasting, heard)
  arrived_at = arrived_at or server_time()
  local earlier = read_header().lag_window_end
  local lag_window_end = struct.unpack('>I8', entry, SETTLES_AT + 1)
  -- Without the trace, as after an eviction, that write may be the newer one.
  local unknown = heard == '1' and earlier < LONG_AGO
  if unknown or earlier > tonumber(overtaken_by) or earlier - lag_window_end >= NEWER_BY
      or arrived_at - now >= TOO_OLD then
    return refuse()
  end
  local expires_at, keep_until, flags = struct.unpack('>I8I8B', entry, DEADLINES_AT + 1)

  -- Two writers may reach Redis in the opposite order to their commits. The loser must heal.
  if lasting == '0' and now < lag_window_end and now < earlier and earlier <= keep_until then
    flags = earlier <= expires_at and flags % SKIPS_REFRESH + SKIPS_REFRESH or flags
    store(entry, math.max(earlier, remember_write_until(lag_window_end)))
    -- A changed copy of the entry would take Lua milliseconds a megabyte.
    redis.call('SETRANGE', KEYS[n], whole(DEADLINES_AT),
               struct.pack('>I8I8B', math.min(expires_at, earlier), earlier, flags))
  else
    store(entry, math.max(keep_until, remember_write_until(lag_window_end)))
  end
  return 1
end)
