-- Adds a node's report of what callers have used, and reads the reports that it has not seen.
--
-- KEYS[1]  a sorted set of reports, by the microsecond of their arrival
-- ARGV[1]  the node's position: the score of the last report it saw
-- ARGV[2]  its report, or nothing
-- ARGV[3]  how many reports to keep
-- ARGV[4]  a report's TTL, in milliseconds
--
-- Replies with the new position, and then the reports.
--
-- Invariant: scores only rise, and no report older than its TTL is returned.

local MAX_REPLY_REPORTS = 5000

local now = server_time() * 1000
local head = tonumber(redis.call('ZRANGE', KEYS[1], -1, -1, 'WITHSCORES')[2] or 0)
local from = math.max(tonumber(ARGV[1]), now - tonumber(ARGV[4]) * 1000)
local reports = redis.call('ZRANGEBYSCORE', KEYS[1], '(' .. whole(from), '+inf',
                           'LIMIT', 0, MAX_REPLY_REPORTS)

if ARGV[2] ~= '' then
  head = math.max(now, head + 1)
  redis.call('ZADD', KEYS[1], whole(head), ARGV[2])
  redis.call('ZREMRANGEBYRANK', KEYS[1], 0, whole(-1 - tonumber(ARGV[3])))
  redis.call('PEXPIRE', KEYS[1], ARGV[4])
end
return head, reports
