-- Ends a lease without a fill, and leaves any older value in place.
--
-- token       the lease token
-- unstorable  1 if the result could not be stored, so that others should not queue up to try
--
-- Replies 1 if the lease was still the caller's, else 0.
-- Invariant: a reply of 1 proves that the key was not written since the lease was granted.

return for_each_entry(function(token, unstorable)
  local header = read_header()

  if header.lease ~= token then
    return 0
  end

  end_lease(header)
  if unstorable == '1' then
    header.broken_leases = CONTENDED
    update(header, 10000)
  elseif header.revision == NONE and header.lag_window_end == 0 then
    redis.call('DEL', KEYS[n])
  else
    update(header, 0)
  end
  return 1
end)
