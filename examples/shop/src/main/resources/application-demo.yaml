# What ./dev shop adds. The jar by itself has no console, no traffic and no storms.
shop.storms: true

# A real application puts Actuator behind a login. This one is on loopback.
management.endpoints.web.exposure.include: seawall

seawall:
  console:
    enabled: true
    actions: true # ./dev shop makes a token, and passes it as SEAWALL_CONSOLE_TOKEN.
  # Short, so that pages expire while you watch.
  caches.products.ttl: 30s
