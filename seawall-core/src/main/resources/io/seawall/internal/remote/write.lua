-- Records a write: an invalidation, or a put.
--
-- lag       the source's lag
-- revision  the new revision, for a put
-- draft     the entry with a blank header, or nothing for an invalidation
--
-- Replies with nothing.
-- Invariant: every slot and any lease are gone, and the entry keeps the time of the write.

return for_each_entry(function(lag, revision, draft)
  lag = tonumber(lag)
  local header = read_header()
  local earlier = header.settles_at

  if header.lease ~= NONE then
    header.wasted = math.min(header.wasted + 1, CROWDED)
  end
  end_lease(header)
  header.settles_at = now + lag

  -- A transaction that began before the source had settled may ask for another `lag`.
  local traced_until = now + 2 * lag

  if draft == '' then
    -- Out of memory, Redis lets a script go on writing if its first write was a deletion.
    if key == KEYS[1] then
      redis.call('DEL', key)
    end
    header.revision = NONE
    store(pack(header), traced_until)
    return
  end

  local size, shape, generation, checksum, stored_at, expires_at, keep_until, flags =
      struct.unpack(SLOT, draft, HEADER_SIZE + 1)
  local slot = ''
  if lag > 0 and now < earlier then
    -- Two writers may reach Redis in the opposite order to their commits. See Lifetime.unsettled.
    local PROVISIONAL = 2
    flags = earlier <= expires_at and bit.bor(flags, PROVISIONAL) or flags
    expires_at, keep_until = math.min(expires_at, earlier), math.min(keep_until, earlier)
    slot = struct.pack(SLOT, size, shape, generation, checksum, stored_at, expires_at, keep_until,
                       flags)
  end
  header.wasted, header.revision = 0, revision
  store_draft(draft, pack(header) .. slot, math.max(keep_until, traced_until))
end)
