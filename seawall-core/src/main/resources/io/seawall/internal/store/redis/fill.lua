-- Stores the result of a load, and ends its lease.
--
-- token  the lease token
-- entry  the whole new entry
--
-- Replies 1 if it was stored, else 0.
-- Invariant: a load that began before a write cannot store, because the write broke its lease.

return for_each_entry(function(token, entry)
  local header = read_header()

  if header.lease ~= token then
    return refuse()
  end

  local own_size, shape, generation, _, _, _, keep_until = struct.unpack(SLOT, entry, HEADER_SIZE + 1)

  -- During a deploy the newest slot of one other shape stays, so that neither evicts the other.
  local other_slot
  if header.revision ~= NONE then
    local at, length = HEADER_SIZE, redis.call('STRLEN', KEYS[n])
    while at + SLOT_SIZE <= length do
      local size, its_shape, its_generation, _, _, _, its_end =
          struct.unpack(SLOT, redis.call('GETRANGE', KEYS[n], whole(at), whole(at + SLOT_SIZE - 1)))
      if size < SLOT_SIZE or at + size > length then
        break
      end
      if its_shape ~= shape and its_generation == generation and its_end > now then
        other_slot = redis.call('GETRANGE', KEYS[n], whole(at), whole(at + size - 1))
        keep_until = math.max(keep_until, its_end)
        break
      end
      at = at + size
    end
  end

  -- The trace of a write must stay for as long as its writer meant it to.
  if header.lag_window_end > 0 then
    keep_until = math.max(keep_until, now + redis.call('PTTL', KEYS[n]))
  end

  store(entry, keep_until)
  if other_slot then
    redis.call('SETRANGE', KEYS[n], whole(HEADER_SIZE + own_size), other_slot)
  end
  return 1
end)
