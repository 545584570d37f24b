-- Definitions shared by the scripts that change an entry. EntryFormat.java shows the layout.
--
-- KEYS[1]  the entry
-- ARGV[1]  the fingerprint of its key
-- ARGV[2]  the time, on the clock of the server that holds the change log

local VERSION, HEADER, HEADER_SIZE = 1, '>BBc8I8c8c8c8I8', 50
local SLOT, SLOT_SIZE = '>I4c8c8c4I8I8I8B', 49
local NONE = '\0\0\0\0\0\0\0\0'

-- After this many leases in a row have ended without a fill, nobody waits for the next one.
local CROWDED = 2

-- Even an entry that has expired stays long enough for those who waited for it to look.
local SHORTEST_STAY = 1000

local fingerprint, now = ARGV[1], tonumber(ARGV[2])

-- Returns the header, and whether it exists. Anything foreign or damaged reads as an empty entry.
local function read_header()
  local bytes = redis.pcall('GETRANGE', KEYS[1], 0, HEADER_SIZE - 1)
  if type(bytes) == 'string' and #bytes == HEADER_SIZE then
    local version, wasted, owner, settles_at, revision, lease, generation, lease_until =
        struct.unpack(HEADER, bytes)
    if version == VERSION and owner == fingerprint then
      return {wasted = wasted, settles_at = settles_at, revision = revision, lease = lease,
              generation = generation, lease_until = lease_until}, true
    end
  end
  return {wasted = 0, settles_at = 0, revision = NONE, lease = NONE, generation = NONE,
          lease_until = 0}, false
end

local function pack(header)
  return struct.pack(HEADER, VERSION, header.wasted, fingerprint, header.settles_at,
                     header.revision, header.lease, header.generation, header.lease_until)
end

-- Replaces the whole entry.
local function store(header, slots, keep_until)
  local stay = math.max(keep_until - now, SHORTEST_STAY)
  redis.call('SET', KEYS[1], pack(header) .. slots, 'PX', string.format('%d', stay))
end

-- Replaces the header alone, and keeps the entry for at least `stay` milliseconds.
local function update(header, stay)
  redis.call('SETRANGE', KEYS[1], 0, pack(header))
  if redis.call('PTTL', KEYS[1]) < stay then
    redis.call('PEXPIRE', KEYS[1], stay)
  end
end

local function end_lease(header)
  header.lease, header.generation, header.lease_until = NONE, NONE, 0
end

