-- Reads the stamp of a key or tag that another entry depends on. A tag is an entry without a value.
--
-- is_tag      1 for a tag, whose stamp is its revision. A key's is the end of its last write's lag
--             window, which a reload leaves alone.
-- keep_until  0 only to read; else a missing stamp is made, and the entry stays until then
-- token       a new revision
-- long_ago    a time at random, long before any write
--
-- Replies with the stamp, or zeros; and the end of the last write's lag window.
-- Invariant: a stamp never comes back once it has been replaced, evicted or has expired.

return for_each_entry(function(is_tag, keep_until, token, long_ago)
  local header, exists = read_header()

  if keep_until ~= '0' then
    if is_tag == '1' and header.revision == NONE then
      header.revision = token
    elseif is_tag == '0' and header.lag_window_end == 0 then
      header.lag_window_end = tonumber(long_ago)
    end
    if exists then
      update(header, tonumber(keep_until) - now)
    else
      store(pack(header), tonumber(keep_until))
    end
  end
  return is_tag == '1' and header.revision or struct.pack('>I8', header.lag_window_end),
         header.lag_window_end
end)
