-- Definitions shared by the scripts of the change log. LogRecord.java shows a record's layout.
--
-- KEYS[1]  the log, a hash:
--            epoch    names this life of the log; the generation of a cache that was never cleared
--            born     when that life began
--            cause    the restart of Redis that ended the life before, if one did
--            tail, head, bytes   the first and last record's number, and the records' total size
--            <number> a record
--            cleared  the token of the last clear
--            clears   for each cache that was cleared: its id, its generation, and the time
--            repair:<id>  the generation of that cache's last clear that made up for lost writes
--            rung     when subscribers were last woken
-- ARGV[1]  a record with a new token, which also names a new epoch or generation

local MOST_RECORDS, MOST_BYTES = 16384, 8 * 1024 * 1024
local RING_INTERVAL = 4

local record = ARGV[1]
local now = server_time()

local function token_of(bytes)
  return string.sub(bytes .. '..........', 3, 10)
end

local function begin_life(cause)
  redis.call('DEL', KEYS[1])
  redis.call('HMSET', KEYS[1], 'epoch', token_of(record), 'born', whole(now), 'cause', cause,
             'tail', 0, 'head', 0, 'bytes', whole(#record), '0', record, 'cleared', '', 'clears', '',
             'rung', 0)
end

-- Reads the log's fields. A log that is missing, or is something else, begins anew.
local function open()
  local fields = redis.pcall('HMGET', KEYS[1], 'epoch', 'born', 'tail', 'head', 'bytes', 'rung',
                             'cleared', 'cause')
  local log = {epoch = fields[1], born = tonumber(fields[2]), tail = tonumber(fields[3]),
               head = tonumber(fields[4]), bytes = tonumber(fields[5]), rung = tonumber(fields[6]),
               cleared = fields[7], cause = fields[8]}
  if log.epoch and #log.epoch == 8 and log.born and log.tail and log.head and log.bytes
      and log.rung and log.cleared then
    return log
  end
  begin_life('')
  return open()
end

local function append(log)
  log.head, log.bytes = log.head + 1, log.bytes + #record
  -- Out of memory, Redis lets a script go on writing if its first write was a deletion.
  redis.call('HDEL', KEYS[1], whole(log.head))
  while log.tail < log.head and (log.head - log.tail >= MOST_RECORDS or log.bytes > MOST_BYTES) do
    log.bytes = log.bytes - redis.call('HSTRLEN', KEYS[1], whole(log.tail))
    redis.call('HDEL', KEYS[1], whole(log.tail))
    log.tail = log.tail + 1
  end
  -- A node that is woken polls once more after this interval, and finds what was not rung for.
  if math.abs(now - log.rung) >= RING_INTERVAL then
    log.rung = now
    redis.pcall('PUBLISH', KEYS[1], '')
  end
  redis.call('HMSET', KEYS[1], whole(log.head), record, 'tail', whole(log.tail),
             'head', whole(log.head), 'bytes', whole(log.bytes), 'rung', whole(log.rung))
end

