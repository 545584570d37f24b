-- Leaves a mark on a Redis process, and tells from the last mark what has happened to it.
--
-- KEYS[1]  the mark, a hash: process (its run id), at (the time), term (changes with the process),
--          restored (names a return to old data that nobody has dealt with yet)
-- ARGV[1]  a new token
-- ARGV[2]  the time of the last mark that this node made here
-- ARGV[3]  a `restored` that this node has dealt with
-- ARGV[4]  how far back the nodes can repeat their writes
--
-- Replies with the process, or nothing if the ACL hides it; the term; the time of the mark; and
-- `restored`, or nothing.
--
-- Invariant: data that has lost more than the nodes can repeat is reported until dealt with.

local token, seen_at, dealt_with, memory = ARGV[1], tonumber(ARGV[2]), ARGV[3], tonumber(ARGV[4])
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local info = redis.pcall('INFO', 'server')
info = type(info) == 'string' and info or ''
local process = string.match(info, 'run_id:(%x+)') or ''
local uptime = tonumber(string.match(info, 'uptime_in_seconds:(%d+)') or '')

local mark = redis.pcall('HMGET', KEYS[1], 'process', 'at', 'term', 'restored')
local marked_at, term, restored = tonumber(mark[2]), mark[3] or token, mark[4] or ''
if restored == dealt_with then
  restored = ''
end

if marked_at and uptime and mark[1] ~= process then
  term = token
  -- A promoted replica was running when the mark was made. A process born later read it from disk.
  local from_disk = time[1] - uptime >= math.floor(marked_at / 1000)
  if mark[1] ~= '' and (from_disk or now - marked_at > memory) then
    restored = process
  end
elseif marked_at and not uptime and marked_at < seen_at then
  -- Without INFO, a failover that lost a mark cannot be told from a restart.
  term, restored = token, token
end

-- The deletion lets the script write when Redis is out of memory, and fails on a replica.
local deleted = redis.pcall('DEL', KEYS[1])
if type(deleted) == 'table' then
  if not string.find(deleted.err, 'NOREPLICAS') and not string.find(deleted.err, 'MISCONF') then
    error(deleted)
  end
  return process, mark[3] or '', marked_at or 0, restored
end
redis.call('HMSET', KEYS[1], 'process', process, 'at', string.format('%d', now), 'term', term,
           'restored', restored)
return process, term, now, restored
