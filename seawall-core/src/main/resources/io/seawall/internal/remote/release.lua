-- Ends a lease without a fill, and leaves any older value in place.
--
-- ARGV[3]  the lease token
-- ARGV[4]  1 if the result could not be stored, so that others should not queue up to try
--
-- Replies 1 if the lease was still the caller's, else 0.
-- Invariant: a reply of 1 proves that the key was not written since the lease was granted.

local token, unstorable = ARGV[3], ARGV[4] == '1'
local header = read_header()

if header.lease ~= token then
  return 0
end

end_lease(header)
if unstorable then
  header.wasted = CROWDED
  update(header, 10000)
elseif header.revision == NONE and header.settles_at == 0 then
  redis.call('DEL', KEYS[1])
else
  update(header, 0)
end
return 1
