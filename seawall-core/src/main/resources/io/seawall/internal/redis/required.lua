-- Calls each command without which no entry can be stored or invalidated.
--
-- KEYS[1]  a key that does not exist
--
-- Replies with nothing, or fails at the command that is refused. Invariant: it leaves no key.

redis.call('DEL', KEYS[1])
redis.call('GET', KEYS[1])
redis.call('GETRANGE', KEYS[1], '0', '0')
redis.call('STRLEN', KEYS[1])
redis.call('PTTL', KEYS[1])
redis.call('PEXPIRE', KEYS[1], '1000')
redis.call('HGET', KEYS[1], 'field')
redis.call('HMGET', KEYS[1], 'field')
redis.call('HSTRLEN', KEYS[1], 'field')
redis.call('HDEL', KEYS[1], 'field')
redis.call('SETRANGE', KEYS[1], '0', '')
redis.call('SET', KEYS[1], '', 'PX', '1000')
redis.call('DEL', KEYS[1])
redis.call('HMSET', KEYS[1], 'field', '')
redis.call('DEL', KEYS[1])
