# What ./dev shop adds. The jar by itself has no console, no traffic and no storms.
shop.storms: true

# A real application puts Actuator behind a login. This one is on loopback.
management.endpoints.web.exposure.include: seawall

seawall:
  console:
    enabled: true
    actions: true # ./dev shop makes a token, and passes it as SEAWALL_CONSOLE_TOKEN.
  # Limits and bans reach real requests, except those of the storms' page.
  callers:
    by: address
    exclude-paths: /, /storms/**
  # Short, so that pages expire while you watch.
  caches.products.ttl: 30s
