-- Records, renews or ends write intents.
--
-- KEYS  for each of them: the sorted set of intents, scored by the time at which they lapse
-- ARGV  for each of them: its bytes (see IntentRecord.java); when it lapses, or 0 to end it; and
--       the score that it must have to be ended, or 0 for any
--
-- Replies with nothing. Invariant: an intent that its writer has renewed is ended by nobody else.

for n = 1, #KEYS do
  local intent, lapses_at, score = ARGV[3 * n - 2], ARGV[3 * n - 1], ARGV[3 * n]
  if score == '0' or tonumber(redis.call('ZSCORE', KEYS[n], intent)) == tonumber(score) then
    -- Out of memory, Redis lets a script go on writing if its first write was a deletion.
    redis.call('ZREM', KEYS[n], intent)
    if lapses_at ~= '0' then
      redis.call('ZADD', KEYS[n], lapses_at, intent)
    end
  end
end
