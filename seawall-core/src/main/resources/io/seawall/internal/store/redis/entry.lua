-- Definitions shared by the scripts that change an entry. EntryFormat.java shows the layout.
--
-- KEYS  one entry or more, each of which is dealt with on its own
-- ARGV  for each of them: the fingerprint of its key; the time, on the clock of the server that
--       holds the change log; and the arguments that the script names

local VERSION, HEADER, HEADER_SIZE = 1, '>BBc8I8c8c8c8I8', 50
local HEADER_END = '49' -- As text, because Redis is slow to print a number.
local SLOT, SLOT_SIZE = '>I4c8c8c4I8I8I8B', 49
local NONE = '\0\0\0\0\0\0\0\0'

-- After this many leases in a row have ended without a fill, nobody waits for the next one.
local CONTENDED = 2

-- Even an entry that has expired stays long enough for those who waited for it to look.
local SHORTEST_STAY = 1000

-- The entry at hand is KEYS[n]. Some proxies accept no other way to name a key.
local n, fingerprint, now

-- See staged.lua.
local staged = false

-- Calls `change` with each entry's own arguments, and lists the one or two values that it returns.
local function for_each_entry(change)
  local count, replies = staged and staged.count or #KEYS, {}
  local width = math.floor((#ARGV - 1) / count)
  for i = 1, count do
    local at = (i - 1) * width
    n, fingerprint, now = i, ARGV[at + 1], tonumber(ARGV[at + 2])
    local first, second = -1, nil
    if not staged or staged.exists() then
      first, second = change(ARGV[at + 3], ARGV[at + 4], ARGV[at + 5], ARGV[at + 6])
    end
    replies[#replies + 1] = first
    replies[#replies + 1] = second
  end
  return replies
end

-- Returns the header, and whether it exists. Anything foreign or damaged reads as an empty entry.
local function read_header()
  local bytes = redis.pcall('GETRANGE', KEYS[n], '0', HEADER_END)
  if type(bytes) == 'string' and #bytes == HEADER_SIZE then
    local version, broken_leases, owner, lag_window_end, revision, lease, generation, lease_until =
        struct.unpack(HEADER, bytes)
    if version == VERSION and owner == fingerprint then
      return {broken_leases = broken_leases, lag_window_end = lag_window_end, revision = revision, lease = lease,
              generation = generation, lease_until = lease_until}, true
    end
  end
  return {broken_leases = 0, lag_window_end = 0, revision = NONE, lease = NONE, generation = NONE,
          lease_until = 0}, false
end

local function pack(header)
  return struct.pack(HEADER, VERSION, header.broken_leases, fingerprint, header.lag_window_end,
                     header.revision, header.lease, header.generation, header.lease_until)
end

-- Replaces the whole entry.
local function store(bytes, keep_until)
  local stay = whole(math.max(keep_until - now, SHORTEST_STAY))
  if staged then
    staged.move()
    redis.call('PEXPIRE', KEYS[n], stay)
  else
    redis.call('SET', KEYS[n], bytes, 'PX', stay)
  end
end

-- The reply for a new entry that is not stored.
local function refuse()
  if staged then
    staged.drop()
  end
  return 0
end

-- Until when an entry must remember a write. A transaction that began before the source had settled
-- may ask for as long again.
local function remember_write_until(lag_window_end)
  return lag_window_end + (lag_window_end - now)
end

-- Replaces the header alone, and keeps the entry for at least `stay` milliseconds.
local function update(header, stay)
  redis.call('SETRANGE', KEYS[n], '0', pack(header))
  if redis.call('PTTL', KEYS[n]) < stay then
    redis.call('PEXPIRE', KEYS[n], whole(stay))
  end
end

local function end_lease(header)
  header.lease, header.generation, header.lease_until = NONE, NONE, 0
end

