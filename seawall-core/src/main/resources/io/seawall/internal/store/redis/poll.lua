-- Reads the records that a node has not seen.
--
-- ARGV[2]  the number of the last record it saw
-- ARGV[3]  that record's token
-- ARGV[4]  the token of the last clear it saw
--
-- Replies with the time; 1 if the node's last record is still there, else 0; its new position, as
-- number and token; the head's number; the epoch; the token of the last clear; the clears, or
-- nothing if the node has them; and then the records.
--
-- Invariant: a log that was trimmed past the node, lost or rewound replies 0, and no records.
-- Unless the log is missing this only reads, so it works while Redis refuses writes.

local MOST_REPLY_RECORDS, MOST_REPLY_BYTES = 1000, 256 * 1024

local log = open()
local position, token = tonumber(ARGV[2]), ARGV[3]
local last = redis.call('HGET', KEYS[1], whole(position))
local in_step = last and position <= log.head and token_of(last) == token

local records, bytes = {}, 0
while in_step and position < log.head and #records < MOST_REPLY_RECORDS
    and bytes < MOST_REPLY_BYTES do
  position = position + 1
  last = redis.call('HGET', KEYS[1], whole(position))
  in_step = last
  records[#records + 1], bytes = last, bytes + #(last or '')
end
if not in_step then
  position, records = log.head, {}
  last = redis.call('HGET', KEYS[1], whole(position))
  if not last then
    begin_life('')
    log, position, last = open(), 0, record
  end
end

local clears = ''
if not in_step or log.cleared ~= ARGV[4] then
  clears = redis.call('HGET', KEYS[1], 'clears') or ''
end
return now, in_step and 1 or 0, position, token_of(last), log.head, log.epoch, log.cleared, clears,
       records
