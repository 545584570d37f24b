-- Leaves a mark on a Redis process, and tells from the last mark what has happened to it.
--
-- KEYS[1]  the mark, a hash:
--            version   of this layout
--            process   the run id of the process that made the mark
--            at        the time of the mark
--            term      changes whenever the data may have lost something
--            since     the time of the last mark before this term; later writes may be lost
--            restored  names a return to old data that nobody has dealt with yet
--            sent, kept  without INFO, the last token twice. Replicas get only the first.
-- ARGV[1]  a new token
-- ARGV[2]  the time of the last mark that this node saw here
-- ARGV[3]  that mark's term
-- ARGV[4]  a `restored` that this node has dealt with
-- ARGV[5]  how far back the nodes can repeat their writes
--
-- Replies with the process, or nothing without INFO; the term; the time of the mark; and
-- `restored`, or nothing.
--
-- Invariant: data that has lost more than the nodes can repeat is reported until dealt with.

local VERSION = '1'

-- Nodes that read the clock for a server without TIME differ by less than this.
local CLOCK_ERROR = 5000

local token, seen_at, seen_term = ARGV[1], tonumber(ARGV[2]), ARGV[3]
local dealt_with, memory = ARGV[4], tonumber(ARGV[5])
local now = server_time()

local info = redis.pcall('INFO', 'server')
info = type(info) == 'string' and info or ''
local process = string.match(info, 'run_id:(%x+)') or ''
local uptime = tonumber(string.match(info, 'uptime_in_seconds:(%d+)') or '')

local mark = redis.pcall('HMGET', KEYS[1], 'version', 'process', 'at', 'term', 'since', 'restored',
                         'sent', 'kept')
local marked_by, marked_at, since = mark[2], tonumber(mark[3]), tonumber(mark[5])
local term, restored = mark[4], mark[6]
local exists = mark[1] == VERSION and marked_by and marked_at and term and since and restored

if exists then
  local replaced = process ~= '' and marked_by ~= '' and marked_by ~= process
  local promoted = process == '' and mark[7] ~= mark[8]
  local rewound, long_ago = marked_at < seen_at, now - marked_at > memory
  if replaced or promoted or rewound or long_ago then
    term, since = token, marked_at
  end
  -- A promoted replica was running when the mark was made. A process born later read it from disk.
  local born = uptime and math.floor(now / 1000) - uptime or 0
  if replaced and (long_ago or born >= math.floor(marked_at / 1000)) then
    restored = process
  elseif process == '' and (rewound or promoted and long_ago) then
    -- Without INFO, a failover that lost a mark cannot be told from a restart.
    restored = token
  elseif term ~= seen_term and seen_at - since > memory then
    -- This node stayed with a deposed primary so long that it has forgotten some of its writes.
    restored = token
  end
  -- Else another node would take this mark for an older one that has come back.
  if now < marked_at and marked_at - now < CLOCK_ERROR then
    now = marked_at + 1
  end
else
  term, since, restored = token, now, ''
end
if restored == dealt_with then
  restored = ''
end

-- A deletion lets the script write when Redis is out of memory, and fails on a replica. A sound
-- mark keeps its key, and with it the record of use that protects it from eviction.
local deleted = exists and redis.pcall('HDEL', KEYS[1], 'at') or redis.pcall('DEL', KEYS[1])
if type(deleted) == 'table' then
  if not string.find(deleted.err, 'NOREPLICAS') and not string.find(deleted.err, 'MISCONF') then
    redis.call('HDEL', KEYS[1], 'at') -- Raises the error, which Redis 6 cannot take as a table.
  end
  return process, exists and mark[4] or '', exists and marked_at or 0, restored
end
redis.call('HMSET', KEYS[1], 'version', VERSION, 'process', process, 'at', whole(now),
           'term', term, 'since', whole(since), 'restored', restored)
if process == '' then
  redis.call('HMSET', KEYS[1], 'sent', token)
  stop_replicating()
  redis.call('HMSET', KEYS[1], 'kept', token)
end
return process, term, now, restored
