-- Goes before fill.lua or put.lua when the new entry is large, because Redis copies and hashes every
-- argument of a script. Their `entry` is then only its first bytes.
--
-- KEYS[2]  holds the whole entry
--
-- Replies -1 if that key is missing. Invariant: the key is gone afterwards.

staged = true
if redis.call('STRLEN', KEYS[2]) == 0 then
  return -1
end

