# Seawall's built-in alerts, for Prometheus. Scrape every 30 s or more often.
# A job stands for one fleet. docs/operations.md says what to do about each alert.
groups:
  - name: seawall
    interval: 15s
    rules:
      # A cold cache looks like an avalanche, so a node's traffic counts from its sixth minute.
      - record: instance:seawall_started:bool
        expr: max by (job, instance) (seawall_uptime_seconds > bool 300) == 1
      - record: job_cache:seawall_hits:rate1m
        expr: sum by (job, cache) (rate(seawall_hits_total[1m]) and on (job, instance) instance:seawall_started:bool)
      - record: job_cache:seawall_misses:rate1m
        expr: sum by (job, cache) (rate(seawall_misses_total[1m]) and on (job, instance) instance:seawall_started:bool)
      - record: job_cache:seawall_loads:rate1m
        expr: sum by (job, cache) (rate(seawall_loads_seconds_count[1m]) and on (job, instance) instance:seawall_started:bool)
      - record: job_cache:seawall_waits:rate1m
        expr: sum by (job, cache) (rate(seawall_waits_total[1m]) and on (job, instance) instance:seawall_started:bool)
      - record: job_cache:seawall_absences:rate1m
        expr: |
          sum by (job, cache) (
            (rate(seawall_absent_keys_total[1m]) or rate(seawall_rejections_total[1m]))
            and on (job, instance) instance:seawall_started:bool)
      # The rate of a key that has a tenth of some node's reads of its cache.
      - record: job_cache:seawall_hot_key_rate:max
        expr: |
          max by (job, cache) (
            seawall_hottest_key_rate >= on (job, instance, cache) group_left ()
              0.1 * sum by (job, instance, cache) (rate(seawall_hits_total[1m]) or rate(seawall_misses_total[1m])))

      - alert: SeawallLowHitRate
        expr: |
          job_cache:seawall_hits:rate1m / (job_cache:seawall_hits:rate1m + job_cache:seawall_misses:rate1m >= 20) < 0.8
        for: 15s
        labels: {severity: warning, kind: low_hit_rate}
        annotations:
          summary: "Low hit rate ({{ $labels.cache }})"
          description: "{{ $value | humanizePercentage }} of the reads are hits."
          storm: avalanche, or penetration if absent keys surge too
          next_step: Look for a clear, a deploy that changed the value's class, evictions in Redis or a short ttl.

      # The usual rate is the last hour's median, which a surge takes half an hour to move.
      - alert: SeawallLoadSpike
        expr: |
          job_cache:seawall_loads:rate1m >= 20
            and job_cache:seawall_loads:rate1m >= 5 * quantile_over_time(0.5, job_cache:seawall_loads:rate1m[1h])
        labels: {severity: warning, kind: load_spike}
        annotations:
          summary: "Spike in database loads ({{ $labels.cache }})"
          description: "{{ $value | humanize }} loads a second are at least five times the usual."
          storm: avalanche
          next_step: Check the database's load. The guard caps it, so look for shed loads and stale answers.

      - alert: SeawallRedisMemory
        expr: max by (job) (seawall_redis_memory_used_bytes / (seawall_redis_memory_limit_bytes > 0)) > 0.8
        labels: {severity: warning, kind: redis_memory}
        annotations:
          summary: Redis is nearly full
          description: "A primary uses {{ $value | humanizePercentage }} of its memory."
          storm: avalanche, once Redis evicts or refuses entries
          next_step: Look at the largest values, shorten a ttl or add memory, and run `seawall doctor`.

      - alert: SeawallLeaseContention
        expr: job_cache:seawall_waits:rate1m >= 20
        for: 15s
        labels: {severity: warning, kind: lease_contention}
        annotations:
          summary: "High lease contention ({{ $labels.cache }})"
          description: "{{ $value | humanize }} reads a second wait for another's load."
          storm: breakdown
          next_step: Look at the hot keys. Speed up their query, or use staleWhileRevalidate.

      - alert: SeawallAbsentSurge
        expr: |
          job_cache:seawall_absences:rate1m >= 20
            and job_cache:seawall_absences:rate1m >= 0.1 * (job_cache:seawall_hits:rate1m + job_cache:seawall_misses:rate1m)
            and job_cache:seawall_absences:rate1m >= 5 * quantile_over_time(0.5, job_cache:seawall_absences:rate1m[1h])
        labels: {severity: warning, kind: absent_surge}
        annotations:
          summary: "Surge of absent keys ({{ $labels.cache }})"
          description: "{{ $value | humanize }} absent keys a second are at least five times the usual."
          storm: penetration
          next_step: Find the caller and ban it. Give the cache validKeys and a filter if it has none.

      # No label holds a key, so a hot key is new if its cache had none in the hour before.
      - alert: SeawallHotKey
        expr: |
          (job_cache:seawall_hot_key_rate:max >= 1000 and on (job) instance:seawall_started:bool)
            unless max_over_time(job_cache:seawall_hot_key_rate:max[1h] offset 2m) >= 1000
        labels: {severity: info, kind: hot_key}
        annotations:
          summary: "New hot key ({{ $labels.cache }})"
          description: "One key has {{ $value | humanize }} reads a second on one node."
          storm: breakdown, when the key expires or is written
          next_step: Look at the hot keys. Keep the local tier on, and avoid writing that key in a loop.

      - alert: SeawallBigValue
        expr: max by (job, cache) (seawall_largest_value_bytes) > 512 * 1024
        labels: {severity: info, kind: big_value}
        annotations:
          summary: "Big value ({{ $labels.cache }})"
          description: "A value has {{ $value | humanize1024 }}B."
          storm: avalanche, because big values slow Redis for all
          next_step: Look at the largest values, and cache them in parts or pages.

      # Longer than a scrape interval, so that a reconnection seen by one scrape does not count.
      - alert: SeawallRedisDown
        expr: count by (job) (seawall_redis_state{state="up"} == 0)
        for: 30s
        labels: {severity: critical, kind: redis_down}
        annotations:
          summary: Redis is down
          description: "Nodes that cannot use every primary: {{ $value }}."
          storm: avalanche
          next_step: Bring Redis back. Until then local copies answer, and the guard protects the database.

      - alert: SeawallRedisFailover
        expr: max by (job) (increase(seawall_redis_failovers_total[2m])) > 0
        labels: {severity: warning, kind: redis_failover}
        annotations:
          summary: Redis failed over or restarted
          description: Another process has taken a primary's place.
          storm: avalanche, if the data was lost
          next_step: Find out why, and check that the new primary has a replica. Seawall repairs the data itself.

      - alert: SeawallSourceFailing
        expr: count by (job, source) (seawall_source_breaker_open == 1)
        labels: {severity: critical, kind: source_failing}
        annotations:
          summary: "The source's breaker is open ({{ $labels.source }})"
          description: "Nodes that let only probes through: {{ $value }}."
          storm: avalanche, as stale values run out
          next_step: Check the database. Callers get stale values or the fallback until a probe succeeds.

      # A clear suspends the filter on purpose.
      - alert: SeawallFilterImpaired
        expr: |
          max by (job, cache, state) (
            seawall_filter_state{state="suspended"} or seawall_filter_state{state="saturated"}) == 1
            unless on (job, cache) increase(seawall_clears_total[5m]) > 0
        labels: {severity: warning, kind: filter_impaired}
        annotations:
          summary: "The filter is suspended or saturated ({{ $labels.cache }})"
          description: "It is {{ $labels.state }}."
          storm: penetration, until it is rebuilt
          next_step: It rebuilds itself. If this recurs, find the insert that calls no invalidate.

      - alert: SeawallCallerBanned
        expr: sum by (job) (increase(seawall_automatic_bans_total[2m])) > 0
        labels: {severity: info, kind: caller_banned}
        annotations:
          summary: A caller was banned
          description: It read too many absent keys.
          storm: penetration
          next_step: Look at the bans. Lift one that hit an honest caller, and block the others upstream.

      # A cache that lives by its ttl alone has such changes, and few writes or none.
      - alert: SeawallUnannouncedWrites
        expr: |
          sum by (job, cache) (increase(seawall_unannounced_changes_total[1h])) > 0
            <= 10 * (sum by (job, cache) (increase(seawall_writes_total[1h])) >= 5)
        labels: {severity: warning, kind: unannounced_writes}
        annotations:
          summary: "Rows change without an invalidation ({{ $labels.cache }})"
          description: "Reloads that found an unannounced change in the last hour: {{ $value | humanize }}."
          storm: none, but callers get old values until they expire
          next_step: Find the write that has no invalidate or @CacheEvict.

      # A node that writes without pause always has a few under way, so the node's own verdict counts.
      - alert: SeawallUnsentWrites
        expr: seawall_alerts{kind="unsent_writes"} > 0
        labels: {severity: critical, kind: unsent_writes}
        annotations:
          summary: "Writes do not reach Redis ({{ $labels.instance }})"
          description: Redis has refused them, or been away, for 30 seconds.
          storm: none, but other nodes serve old values
          next_step: "Mend the error that the node reports, and do not restart it: only it has these writes."
