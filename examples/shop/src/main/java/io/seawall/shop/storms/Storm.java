package io.seawall.shop.storms;

/** What can be let loose on the shop. */
enum Storm {
  /** A crowd reads one product, which keeps expiring and has a slow query. */
  BREAKDOWN,
  /** A growing number of scanners ask for products that do not exist. */
  PENETRATION,
  /** Shoppers read the whole catalogue, all of which keeps expiring at once. */
  AVALANCHE,
  /** Redis answers nobody. */
  REDIS_DOWN,
  /** Shoppers read the whole catalogue, and every query fails. */
  DATABASE_DOWN
}
