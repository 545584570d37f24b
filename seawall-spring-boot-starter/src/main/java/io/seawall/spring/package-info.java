/**
 * What a Spring application may name: the customizers, the listener and the key. The subpackages
 * are internal.
 *
 * <h2>Differences from a plain cache</h2>
 *
 * <ul>
 *   <li>The caller who runs a method gets its own result, and others get copies. A {@code Flux} is
 *       stored as a list. A Mockito mock stays on its node.
 *   <li>With several cache names, a miss fills them all. A hit in one is not copied to the others.
 *   <li>The result of a method that writes its own key, or clears its own cache, lasts {@code
 *       source-lag} at most.
 *   <li>{@code putIfAbsent} has one winner among all nodes, and a rollback does not undo it. {@code
 *       evictIfPresent} and {@code invalidate} return false.
 *   <li>{@code getNativeCache()} is the {@link io.seawall.GuardedCache}. A cache cannot be cast to
 *       {@code RedisCache} or {@code CaffeineCache}.
 *   <li>A {@code CacheErrorHandler} hears of the cache's failures, such as another method's type
 *       under the key. It cannot waive a {@link io.seawall.LoadRejectedException}, and a Redis
 *       outage is no failure.
 *   <li>A put without {@link io.seawall.spring.CacheTags} evicts in a cache with tags, and so does
 *       any put in a cache that depends on reads.
 *   <li>Settings for a cache whose name is within two letters of one that a method uses fail
 *       start-up, unless {@code spring.cache.cache-names} lists it.
 * </ul>
 *
 * <h2>Transactions and threads</h2>
 *
 * <ul>
 *   <li>The transaction manager must be a bean, or its transactions' loads are not stored. A
 *       rollback to a savepoint turns puts into evictions. A read-write reactive transaction stores
 *       no miss.
 *   <li>A write intent evaluates the key once more. On an event loop, a method that returns a
 *       future starts without waiting for Redis to confirm its intent.
 *   <li>An asynchronous result is delivered after its puts and evictions, and a cancelled
 *       subscription evicts.
 *   <li>On Seawall's threads, an asynchronous method runs only the advice that is inside the
 *       caching. A blocking one runs all but {@code @Async} and Spring Security's checks.
 *   <li>If a key or a cache name depends on a thread local that is missing there, the load fails
 *       with an explanation. If only the method does, Seawall cannot tell.
 * </ul>
 *
 * <h2>An application's own manager</h2>
 *
 * <ul>
 *   <li>It is its own if there is a {@code CacheManager}, {@code RedisCacheConfiguration}, {@code
 *       RedisCacheManagerBuilderCustomizer}, {@code Caffeine} or {@code CaffeineSpec} bean, a
 *       {@code spring.cache.caffeine.spec}, or a {@code spring.cache.type} other than {@code
 *       redis}.
 *   <li>A cache's {@code ttl} property replaces the old lifetime, and {@code seawall.defaults.ttl}
 *       can shorten it.
 *   <li>While a cache is mirrored, a write waits for the old manager and fails with it.
 *   <li>Behind a manager of the application's own class, or a {@code Seawall} bean that it has
 *       built without tenants, each tenant has a cache of its own.
 * </ul>
 */
@NullMarked
package io.seawall.spring;

import org.jspecify.annotations.NullMarked;
