# Run with: promtool test rules rules-test.yml
# Samples are 30 s apart, so a step of 300 is 10 a second. Each check lists all that fires.
rule_files: [rules.yml]
evaluation_interval: 15s

tests:
  - name: healthy traffic fires nothing
    interval: 30s
    input_series:
      - &uptime {series: 'seawall_uptime_seconds{job="shop",instance="a"}', values: 0+30x60}
      - {series: 'seawall_hits_total{job="shop",instance="a",cache="products",tier="local"}', values: 0+300000x60}
      - {series: 'seawall_misses_total{job="shop",instance="a",cache="products"}', values: 0+3000x60}
      - {series: 'seawall_loads_seconds_count{job="shop",instance="a",cache="products"}', values: 0+3000x60}
      - {series: 'seawall_waits_total{job="shop",instance="a",cache="products",kind="lease"}', values: 0+30x60}
      - {series: 'seawall_absent_keys_total{job="shop",instance="a",cache="products"}', values: 0+900x60}
      - {series: 'seawall_hottest_key_rate{job="shop",instance="a",cache="products"}', values: 2000x60}
      - {series: 'seawall_largest_value_bytes{job="shop",instance="a",cache="products"}', values: 524288x60}
      - {series: 'seawall_filter_state{job="shop",instance="a",cache="products",state="ready"}', values: 1x60}
      - {series: 'seawall_filter_state{job="shop",instance="a",cache="products",state="suspended"}', values: 0x60}
      - {series: 'seawall_redis_state{job="shop",instance="a",state="up"}', values: 1x20 0 1x38}
      - {series: 'seawall_redis_memory_used_bytes{job="shop",instance="a"}', values: 79x60}
      - {series: 'seawall_redis_memory_limit_bytes{job="shop",instance="a"}', values: 0 0 100x58}
      - {series: 'seawall_redis_failovers_total{job="shop",instance="a"}', values: 3x20 0x39}
      - {series: 'seawall_source_breaker_open{job="shop",instance="a",source="default"}', values: 0x60}
      - {series: 'seawall_automatic_bans_total{job="shop",instance="a"}', values: 2x60}
    promql_expr_test:
      - {expr: &ever 'count_over_time(ALERTS{alertstate="firing"}[20m])', eval_time: 20m, exp_samples: []}

  - name: quiet traffic fires nothing, though all of it misses and it grows a hundredfold
    interval: 30s
    input_series:
      - *uptime
      - {series: 'seawall_hits_total{job="shop",instance="a",cache="products",tier="local"}', values: 0x60}
      - {series: 'seawall_misses_total{job="shop",instance="a",cache="products"}', values: 0+3x30 390+300x29}
      - {series: 'seawall_loads_seconds_count{job="shop",instance="a",cache="products"}', values: 0+3x30 390+300x29}
      - {series: 'seawall_absent_keys_total{job="shop",instance="a",cache="products"}', values: 0+3x30 390+300x29}
      - {series: 'seawall_hottest_key_rate{job="shop",instance="a",cache="products"}', values: 0x30 10x29}
    promql_expr_test:
      - {expr: *ever, eval_time: 20m, exp_samples: []}

  - name: a cold start fires nothing
    interval: 30s
    input_series:
      - *uptime
      - {series: 'seawall_hits_total{job="shop",instance="a",cache="products",tier="local"}', values: 0x4 30000+30000x55}
      - {series: 'seawall_misses_total{job="shop",instance="a",cache="products"}', values: 0+30000x4 120300+300x55}
      - {series: 'seawall_loads_seconds_count{job="shop",instance="a",cache="products"}', values: 0+30000x4 120300+300x55}
      - {series: 'seawall_waits_total{job="shop",instance="a",cache="products",kind="flight"}', values: 0+9000x4 36000x55}
    promql_expr_test:
      - {expr: *ever, eval_time: 20m, exp_samples: []}

  - name: the hit rate falls and recovers
    interval: 30s
    input_series:
      - *uptime
      - {series: 'seawall_hits_total{job="shop",instance="a",cache="products",tier="local"}', values: 0+3000x30 92000+2000x9 113000+3000x19}
      - {series: 'seawall_misses_total{job="shop",instance="a",cache="products"}', values: 0x30 1000+1000x9 10000x19}
    promql_expr_test:
      - {expr: &firing 'count by (alertname) (ALERTS{alertstate="firing"})', eval_time: 15m, exp_samples: []}
      - {expr: *firing, eval_time: 16m30s, exp_samples: [{labels: '{alertname="SeawallLowHitRate"}', value: 1}]}
      - {expr: *firing, eval_time: 22m, exp_samples: []}

  - name: loads spike, and the alert lasts as long as they do
    interval: 30s
    input_series:
      - *uptime
      - {series: 'seawall_loads_seconds_count{job="shop",instance="a",cache="products"}', values: 0+300x40 15000+3000x19 72300+300x9}
    promql_expr_test:
      - {expr: *firing, eval_time: 20m, exp_samples: []}
      - {expr: *firing, eval_time: 21m, exp_samples: [{labels: '{alertname="SeawallLoadSpike"}', value: 1}]}
      - {expr: *firing, eval_time: 30m, exp_samples: [{labels: '{alertname="SeawallLoadSpike"}', value: 1}]}
      - {expr: *firing, eval_time: 32m, exp_samples: []}

  - name: two nodes find Redis nearly full, in one alert
    interval: 30s
    input_series:
      - {series: 'seawall_redis_memory_used_bytes{job="shop",instance="a"}', values: 50x3 81x3 50x3}
      - {series: 'seawall_redis_memory_limit_bytes{job="shop",instance="a"}', values: 100x11}
      - {series: 'seawall_redis_memory_used_bytes{job="shop",instance="b"}', values: 50x3 81x3 50x3}
      - {series: 'seawall_redis_memory_limit_bytes{job="shop",instance="b"}', values: 100x11}
    promql_expr_test:
      - {expr: *firing, eval_time: 1m, exp_samples: []}
      - {expr: *firing, eval_time: 3m, exp_samples: [{labels: '{alertname="SeawallRedisMemory"}', value: 1}]}
      - {expr: *firing, eval_time: 5m, exp_samples: []}

  - name: reads wait for loads, here and on other nodes
    interval: 30s
    input_series:
      - *uptime
      - {series: 'seawall_waits_total{job="shop",instance="a",cache="products",kind="flight"}', values: 0x20 400+400x3 1600x5}
      - {series: 'seawall_waits_total{job="shop",instance="a",cache="products",kind="lease"}', values: 0x20 400+400x3 1600x5}
    promql_expr_test:
      - {expr: *firing, eval_time: 10m, exp_samples: []}
      - {expr: *firing, eval_time: 12m, exp_samples: [{labels: '{alertname="SeawallLeaseContention"}', value: 1}]}
      - {expr: *firing, eval_time: 14m, exp_samples: []}

  - name: absent keys surge, at the source and at the filter
    interval: 30s
    input_series:
      - *uptime
      - {series: 'seawall_hits_total{job="shop",instance="a",cache="products",tier="local"}', values: 0+3000x40}
      - {series: 'seawall_misses_total{job="shop",instance="a",cache="products"}', values: 0x30 400+400x3 1600x5}
      - {series: 'seawall_absent_keys_total{job="shop",instance="a",cache="products"}', values: 0x30 400+400x3 1600x5}
      - {series: 'seawall_rejections_total{job="shop",instance="a",cache="products",layer="filter"}', values: 0x30 400+400x3 1600x5}
    promql_expr_test:
      - {expr: *firing, eval_time: 15m, exp_samples: []}
      - {expr: *firing, eval_time: 17m, exp_samples: [{labels: '{alertname="SeawallAbsentSurge"}', value: 1}]}
      - {expr: *firing, eval_time: 19m, exp_samples: []}

  - name: absent keys that are a small share of the reads are no surge
    interval: 30s
    input_series:
      - *uptime
      - {series: 'seawall_hits_total{job="shop",instance="a",cache="products",tier="local"}', values: 0+30000x40}
      - {series: 'seawall_misses_total{job="shop",instance="a",cache="products"}', values: 0x30 900+900x9}
      - {series: 'seawall_absent_keys_total{job="shop",instance="a",cache="products"}', values: 0x30 900+900x9}
    promql_expr_test:
      - {expr: *ever, eval_time: 20m, exp_samples: []}

  - name: a key turns hot, and then is new no more
    interval: 30s
    input_series:
      - *uptime
      - {series: 'seawall_hits_total{job="shop",instance="a",cache="products",tier="local"}', values: 0+150000x40}
      - {series: 'seawall_misses_total{job="shop",instance="a",cache="products"}', values: 0x40}
      - {series: 'seawall_hottest_key_rate{job="shop",instance="a",cache="products"}', values: 100x20 1500x19}
    promql_expr_test:
      - {expr: *firing, eval_time: 10m, exp_samples: []}
      - {expr: *firing, eval_time: 11m, exp_samples: [{labels: '{alertname="SeawallHotKey"}', value: 1}]}
      - {expr: *firing, eval_time: 15m, exp_samples: []}

  - name: a key with less than a tenth of the reads is not hot
    interval: 30s
    input_series:
      - *uptime
      - {series: 'seawall_hits_total{job="shop",instance="a",cache="products",tier="local"}', values: 0+600000x40}
      - {series: 'seawall_misses_total{job="shop",instance="a",cache="products"}', values: 0x40}
      - {series: 'seawall_hottest_key_rate{job="shop",instance="a",cache="products"}', values: 100x20 1500x19}
    promql_expr_test:
      - {expr: *ever, eval_time: 20m, exp_samples: []}

  - name: a value is big
    interval: 30s
    input_series:
      - {series: 'seawall_largest_value_bytes{job="shop",instance="a",cache="products"}', values: 100x3 524289x3 100x3}
    promql_expr_test:
      - {expr: *firing, eval_time: 1m, exp_samples: []}
      - {expr: *firing, eval_time: 3m, exp_samples: [{labels: '{alertname="SeawallBigValue"}', value: 1}]}
      - {expr: *firing, eval_time: 5m, exp_samples: []}

  - name: Redis goes down and fails over
    interval: 30s
    input_series:
      - {series: 'seawall_redis_state{job="shop",instance="a",state="up"}', values: 1x3 0x3 1x9}
      - {series: 'seawall_redis_failovers_total{job="shop",instance="a"}', values: 0x7 1x9}
    promql_expr_test:
      - {expr: *firing, eval_time: 1m, exp_samples: []}
      - {expr: *firing, eval_time: 3m, exp_samples: [{labels: '{alertname="SeawallRedisDown"}', value: 1}]}
      - {expr: *firing, eval_time: 4m30s, exp_samples: [{labels: '{alertname="SeawallRedisFailover"}', value: 1}]}
      - {expr: *firing, eval_time: 8m, exp_samples: []}

  - name: the breaker opens
    interval: 30s
    input_series:
      - {series: 'seawall_source_breaker_open{job="shop",instance="a",source="default"}', values: 0x3 1x3 0x3}
    promql_expr_test:
      - {expr: *firing, eval_time: 1m, exp_samples: []}
      - {expr: *firing, eval_time: 3m, exp_samples: [{labels: '{alertname="SeawallSourceFailing"}', value: 1}]}
      - {expr: *firing, eval_time: 5m, exp_samples: []}

  - name: the filter is suspended, and later saturated
    interval: 30s
    input_series:
      - {series: 'seawall_filter_state{job="shop",instance="a",cache="products",state="suspended"}', values: 0x3 1x3 0x7}
      - {series: 'seawall_filter_state{job="shop",instance="a",cache="products",state="saturated"}', values: 0x11 1x3}
    promql_expr_test:
      - {expr: *firing, eval_time: 1m, exp_samples: []}
      - {expr: *firing, eval_time: 3m, exp_samples: [{labels: '{alertname="SeawallFilterImpaired"}', value: 1}]}
      - {expr: *firing, eval_time: 5m, exp_samples: []}
      - {expr: *firing, eval_time: 7m, exp_samples: [{labels: '{alertname="SeawallFilterImpaired"}', value: 1}]}

  - name: a caller is banned
    interval: 30s
    input_series:
      - {series: 'seawall_automatic_bans_total{job="shop",instance="a"}', values: 0x3 1x9}
    promql_expr_test:
      - {expr: *firing, eval_time: 1m, exp_samples: []}
      - {expr: *firing, eval_time: 2m30s, exp_samples: [{labels: '{alertname="SeawallCallerBanned"}', value: 1}]}
      - {expr: *firing, eval_time: 5m, exp_samples: []}

  - name: a clear suspends the filter
    interval: 30s
    input_series:
      - {series: 'seawall_filter_state{job="shop",instance="a",cache="products",state="suspended"}', values: 0x3 1x3 0x7}
      - {series: 'seawall_clears_total{job="shop",instance="a",cache="products"}', values: 0x3 1x11}
    promql_expr_test:
      - {expr: *ever, eval_time: 7m, exp_samples: []}

  - name: reloads find changes in a cache that is invalidated, and in one that lives by its ttl
    interval: 30s
    input_series:
      - {series: 'seawall_writes_total{job="shop",instance="b",cache="products"}', values: 0+2x140}
      - {series: 'seawall_unannounced_changes_total{job="shop",instance="a",cache="products"}', values: 0x9 3x130}
      - {series: 'seawall_writes_total{job="shop",instance="a",cache="rates"}', values: 0x140}
      - {series: 'seawall_unannounced_changes_total{job="shop",instance="a",cache="rates"}', values: 0+9x140}
    promql_expr_test:
      - {expr: *firing, eval_time: 4m, exp_samples: []}
      - {expr: *firing, eval_time: 6m, exp_samples: [{labels: '{alertname="SeawallUnannouncedWrites"}', value: 1}]}
      - {expr: *firing, eval_time: 68m, exp_samples: []}
