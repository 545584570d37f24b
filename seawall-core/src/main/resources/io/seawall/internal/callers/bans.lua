-- Adds and removes rulings, and reads a page of those that a node has not seen.
--
-- KEYS[1]  a sorted set. Rulings are scored 1, 2, 3... as they arrive. Each call that adds some
--          also leaves a mark, a random token scored with the negative of its last ruling's score.
-- ARGV[1]  the newest mark that the node has seen, or nothing
-- ARGV[2]  its position: the score of the last ruling it read
-- ARGV[3]  the most rulings to reply with
-- ARGV[4]  the mark to leave
-- ARGV[5]  how many rulings to add
-- ARGV[6]  how many to remove; the two lists follow
--
-- Replies with the time; 1 if the node's mark is still there, else 0; the newest mark; the new
-- position; and then the rulings.
--
-- Invariant: a set that was lost or rewound lacks the node's mark, and is read from its start.

local MARKS_KEPT = 1000

local key, position = KEYS[1], tonumber(ARGV[2])
local last_added = 6 + tonumber(ARGV[5])
local in_step = ARGV[1] == '' or redis.call('ZSCORE', key, ARGV[1])
if not in_step then
  position = 0
end

local newest = redis.call('ZRANGEBYSCORE', key, '-inf', '(0', 'WITHSCORES', 'LIMIT', 0, 1)
local mark, head = newest[1] or '', newest[2] and -tonumber(newest[2]) or 0

-- A ruling that is already there moves to the end, so that its sender is sure to read it back.
for i = 7, last_added do
  head = head + 1
  redis.call('ZADD', key, head, ARGV[i])
end
if last_added > 6 then
  mark = ARGV[4]
  redis.call('ZADD', key, -head, mark)
  local marks = redis.call('ZCOUNT', key, '-inf', '(0')
  if marks > MARKS_KEPT then
    redis.call('ZREMRANGEBYRANK', key, MARKS_KEPT, marks - 1)
  end
end
for i = last_added + 1, last_added + tonumber(ARGV[6]) do
  redis.call('ZREM', key, ARGV[i])
end

local rulings = redis.call('ZRANGEBYSCORE', key, position + 1, '+inf', 'LIMIT', 0, ARGV[3])
if #rulings > 0 then
  position = tonumber(redis.call('ZSCORE', key, rulings[#rulings]))
end
local time = redis.call('TIME')
return time[1] * 1000 + math.floor(time[2] / 1000), in_step and 1 or 0, mark, position,
       unpack(rulings)
