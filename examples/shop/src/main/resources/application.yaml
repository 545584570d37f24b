spring:
  application.name: shop # Also Seawall's namespace in Redis.
  main.banner-mode: "off"
  mvc.problemdetails.enabled: true
  jackson.factory.constraints.read.max-document-length: 65536
  # Otherwise a price of 19.99 cents would be stored as 19.
  jackson.deserialization.accept-float-as-int: false
  jackson.mapper.allow-coercion-of-scalars: false
  # Runs schema.sql and data.sql on any database, not only on the embedded H2.
  sql.init.mode: always

# Anyone who can reach the shop can change its products.
server.address: 127.0.0.1

seawall:
  caches:
    products:
      ttl: 10m
      # Logical expiry: an expired page is served at once and refreshed in the background.
      stale-while-revalidate: 1h
    stock:
      ttl: 1m
      # No local copy and nothing stale, so every instance sees an update at once.
      strict: true
    carts:
      ttl: 10m
      # A cart is dropped when a product that it has read is evicted.
      depends-on-reads: true
    shelves:
      ttl: 10m
