-- Goes before fill.lua or put.lua when the new entries are large, because Redis copies and hashes
-- every argument of a script. Their `entry` is then only its first bytes.
--
-- KEYS  after the entries, for each of them: the key that holds the whole new entry
--
-- Replies -1 where that key is missing. Invariant: the key is gone afterwards.

staged = {count = math.floor(#KEYS / 2)}

function staged.exists()
  return redis.call('STRLEN', KEYS[staged.count + n]) > 0
end

function staged.move()
  redis.call('RENAME', KEYS[staged.count + n], KEYS[n])
end

function staged.drop()
  redis.call('DEL', KEYS[staged.count + n])
end

