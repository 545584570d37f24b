-- Leaves a mark on a Redis process, and tells from the last mark what has happened to it.
--
-- KEYS[1]  the mark, a hash:
--            version   of this layout
--            process   the run id of the process that made the mark
--            at        the time of the mark
--            term      changes whenever the data may have lost something
--            since     the time of the last mark before this term; later writes may be lost
--            restored  names a return to old data that nobody has dealt with yet
-- ARGV[1]  a new token
-- ARGV[2]  the time of the last mark that this node saw here
-- ARGV[3]  that mark's term
-- ARGV[4]  a `restored` that this node has dealt with
-- ARGV[5]  how far back the nodes can repeat their writes
--
-- Replies with the process, or nothing if the ACL hides it; the term; the time of the mark; and
-- `restored`, or nothing.
--
-- Invariant: data that has lost more than the nodes can repeat is reported until dealt with.

local VERSION = '1'

local token, seen_at, seen_term = ARGV[1], tonumber(ARGV[2]), ARGV[3]
local dealt_with, memory = ARGV[4], tonumber(ARGV[5])
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local info = redis.pcall('INFO', 'server')
info = type(info) == 'string' and info or ''
local process = string.match(info, 'run_id:(%x+)') or ''
local uptime = tonumber(string.match(info, 'uptime_in_seconds:(%d+)') or '')

local mark = redis.pcall('HMGET', KEYS[1], 'version', 'process', 'at', 'term', 'since', 'restored')
local marked_by, marked_at, since = mark[2], tonumber(mark[3]), tonumber(mark[5])
local term, restored = mark[4], mark[6]
local exists = mark[1] == VERSION and marked_by and marked_at and term and since and restored

if exists then
  local replaced = process ~= '' and marked_by ~= '' and marked_by ~= process
  local rewound, long_ago = marked_at < seen_at, now - marked_at > memory
  if replaced or rewound or long_ago then
    term, since = token, marked_at
  end
  -- A promoted replica was running when the mark was made. A process born later read it from disk.
  if replaced and (long_ago or time[1] - uptime >= math.floor(marked_at / 1000)) then
    restored = process
  elseif rewound and process == '' then
    -- Without INFO, a failover that lost a mark cannot be told from a restart.
    restored = token
  elseif term ~= seen_term and seen_at - since > memory then
    -- This node stayed with a deposed primary so long that it has forgotten some of its writes.
    restored = token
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
    error(deleted)
  end
  return process, exists and mark[4] or '', exists and marked_at or 0, restored
end
redis.call('HMSET', KEYS[1], 'version', VERSION, 'process', process, 'at', string.format('%d', now),
           'term', term, 'since', string.format('%d', since), 'restored', restored)
return process, term, now, restored
