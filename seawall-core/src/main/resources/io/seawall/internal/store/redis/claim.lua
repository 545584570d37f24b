-- Asks for the right to load a key.
--
-- seen        the revision that the caller saw and could not use
-- token       a new lease token
-- generation  the cache's generation
-- length      the length of a lease
--
-- Replies with a verdict, and the time at which the source has settled after the last write:
--   GRANTED  load, then fill
--   CHANGED  somebody has stored a value since; read again
--   HELD     somebody is loading; wait
--   CONTENDED  somebody is loading, but is unlikely to fill; load without a lease
--
-- Invariant: an entry has at most one lease, and a lease from before a clear keeps nobody waiting.

return for_each_entry(function(seen, token, generation, length)
  length = tonumber(length)
  local header, exists = read_header()

  if header.revision ~= NONE and header.revision ~= seen then
    return 'CHANGED', header.lag_window_end
  end

  -- A lease that ends too far ahead was granted before the clock was set back.
  local left = header.lease_until - now
  if header.generation == generation and left > 0 and left <= 2 * length then
    return header.broken_leases >= CONTENDED and 'CONTENDED' or 'HELD', header.lag_window_end
  end

  header.lease, header.generation, header.lease_until = token, generation, now + length
  if exists then
    update(header, 2 * length)
  else
    store(pack(header), now + 2 * length)
  end
  return 'GRANTED', header.lag_window_end
end)
