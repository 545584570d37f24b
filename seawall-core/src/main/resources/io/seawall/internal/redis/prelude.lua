-- Definitions that every script starts with. The last of ARGV is the command's serial number.

-- Before Redis 5 a script has to ask before it may both read the time and write.
if redis.replicate_commands then redis.replicate_commands() end

-- Takes the place of each call of an OptionalCommand that the endpoint does not allow.
local function refused()
  return {err = 'refused'}
end

-- Some servers would pass a computed number on to a command as 1.7e+12.
local function whole(number)
  return string.format('%d', number)
end

-- The server's clock in milliseconds. Without TIME, the node adds its own reading of that clock to
-- the serial number, which is then early by the time that the command was under way.
local function server_time()
  local time = redis.pcall('TIME')
  if time.err then
    return tonumber(string.match(ARGV[#ARGV], '@(%d+)') or error('TIME: ' .. time.err))
  end
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

-- Keeps the script's further writes from the replicas, and tells whether the server can do that.
local function stop_replicating()
  return (pcall(function() redis.set_repl(redis.REPL_NONE) end))
end

