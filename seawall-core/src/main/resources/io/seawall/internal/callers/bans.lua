-- Adds and removes records, and reads a page of those that a node has not seen.
--
-- KEYS[1]  a sorted set. Records are scored 1, 2, 3... as they arrive. Each call that adds some
--          also adds a marker, a random token scored with minus its last record's score.
-- ARGV[1]  the newest marker that the node has seen, or nothing
-- ARGV[2]  its position: the score of the last record it read
-- ARGV[3]  the most records to reply with
-- ARGV[4]  the marker to add
-- ARGV[5]  how many records to add
-- ARGV[6]  how many to remove; the two lists follow
--
-- Replies with the time; 1 if the node's marker is still there, else 0; the newest marker; the new
-- position; and then the records.
--
-- Invariant: a set that was lost or rolled back lacks the node's marker, and is read in full.

local MARKERS_KEPT = 1000

local position = tonumber(ARGV[2])
local last_added = 6 + tonumber(ARGV[5])
local has_marker = ARGV[1] == '' or redis.call('ZSCORE', KEYS[1], ARGV[1])
if not has_marker then
  position = 0
end

local newest = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', '(0', 'WITHSCORES', 'LIMIT', 0, 1)
local marker, head = newest[1] or '', newest[2] and -tonumber(newest[2]) or 0

-- A record that is already there moves to the end, so that its sender is sure to read it back.
for i = 7, last_added do
  head = head + 1
  redis.call('ZADD', KEYS[1], whole(head), ARGV[i])
end
if last_added > 6 then
  marker = ARGV[4]
  redis.call('ZADD', KEYS[1], whole(-head), marker)
  local markers = redis.call('ZCOUNT', KEYS[1], '-inf', '(0')
  if markers > MARKERS_KEPT then
    redis.call('ZREMRANGEBYRANK', KEYS[1], MARKERS_KEPT, whole(markers - 1))
  end
end
for i = last_added + 1, last_added + tonumber(ARGV[6]) do
  redis.call('ZREM', KEYS[1], ARGV[i])
end

local records = redis.call('ZRANGEBYSCORE', KEYS[1], whole(position + 1), '+inf',
                           'LIMIT', 0, ARGV[3])
if #records > 0 then
  position = tonumber(redis.call('ZSCORE', KEYS[1], records[#records]))
end
return server_time(), has_marker and 1 or 0, marker, position, records
