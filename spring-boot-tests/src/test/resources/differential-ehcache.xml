<?xml version="1.0" encoding="UTF-8"?>
<config xmlns="http://www.ehcache.org/v3">
  <cache alias="quotes">
    <expiry>
      <ttl unit="seconds">2</ttl>
    </expiry>
    <heap unit="entries">100</heap>
  </cache>
</config>
