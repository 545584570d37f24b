-- Extends a lease.
--
-- ARGV[3]  the lease token
-- ARGV[4]  the length of a lease
--
-- Replies with nothing. Invariant: a lease that has been broken or taken over never comes back.

local token, length = ARGV[3], tonumber(ARGV[4])
local header = read_header()

if header.lease == token then
  header.lease_until = now + length
  update(header, 2 * length)
end
