-- Extends a lease.
--
-- token   the lease token
-- length  the length of a lease
--
-- Replies with nothing. Invariant: a lease that has been broken or taken over never comes back.

return for_each_entry(function(token, length)
  length = tonumber(length)
  local header = read_header()

  if header.lease == token then
    header.lease_until = now + length
    update(header, 2 * length)
  end
end)
