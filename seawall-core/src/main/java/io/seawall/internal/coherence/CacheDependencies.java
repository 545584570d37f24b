package io.seawall.internal.coherence;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.seawall.internal.coherence.DependencyChecker.Order;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.entry.CacheSettings;
import io.seawall.internal.entry.Dependencies;
import io.seawall.internal.entry.DependencyRules;
import io.seawall.internal.entry.EncodedEntry;
import io.seawall.internal.entry.EncodedEntry.Cacheability;
import io.seawall.internal.entry.Entry;
import io.seawall.internal.entry.KeyRef;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.entry.LogPosition;
import io.seawall.internal.entry.WriteTarget;
import io.seawall.internal.store.ReadResult;
import io.seawall.internal.store.SharedStore;
import io.seawall.internal.store.StoredValue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The tags, tenants and dependencies on reads of one cache's entries. A cache without any pays one
 * check of a field.
 */
public final class CacheDependencies<K, V> {
  private static final Logger LOG = LoggerFactory.getLogger(CacheDependencies.class);

  /** Those of {@link Tags#ofTenantsEntry}, and {@link Tags#all}. */
  private static final int TENANT_TARGETS = 4;

  private final CacheSettings<K, V> settings;
  private final DependencyRules<K, V> rules;
  private final Tags tags;
  private final DependencyChecker checker;
  private final SharedStore store;
  private final AtomicBoolean warned = new AtomicBoolean();

  /**
   * From then on an entry that lists no dependencies may lack some, as one from an older node does.
   */
  private volatile boolean inUse;

  private volatile int largestBatch = Integer.MAX_VALUE;

  private volatile boolean loadersGiveTags;
  private volatile boolean hasSeenTags;

  public CacheDependencies(
      CacheSettings<K, V> settings,
      DependencyRules<K, V> rules,
      Tags tags,
      DependencyChecker checker,
      SharedStore store) {
    this.settings = settings;
    this.rules = rules;
    this.tags = tags;
    this.checker = checker;
    this.store = store;
    inUse = rules.inUse();
  }

  public boolean areOnReads() {
    return rules.onReads();
  }

  /**
   * Whether a put would lack something that only a load can tell. It may name the tags that loaders
   * give, but never the keys that they read.
   */
  public boolean areUnknownToPut(Collection<String> tagsOfPut, boolean lasting) {
    return rules.onReads()
        || ((loadersGiveTags || (hasSeenTags && !lasting)) && tagsOfPut.isEmpty());
  }

  /**
   * The entry, with all that it depends on: its tenant, its tags, and what its loader has given.
   */
  public EncodedEntry<V> attach(
      KeyRef<K> key,
      @Nullable V value,
      EncodedEntry<V> encoded,
      Collection<String> named,
      Collection<WriteTarget> read) {
    if (!inUse && named.isEmpty() && read.isEmpty()) {
      return encoded;
    }
    inUse = true;
    Set<WriteTarget> targets = new LinkedHashSet<>(read);
    if (key.tenant() != null) {
      targets.addAll(tags.ofTenantsEntry(key.tenant(), settings.name()));
    }
    Collection<String> own =
        rules.tagsOf() == null || value == null
            ? List.of()
            : requireNonNull(
                rules.tagsOf().apply(key.key(), value), "The tags function must not return null");
    Stream.concat(own.stream(), named.stream())
        .filter(Objects::nonNull)
        .forEach(tag -> targets.addAll(tags.ofEntry(tag, key.tenant(), rules.isSharedByTenants())));
    if (key.tenant() != null || !own.isEmpty() || !named.isEmpty()) {
      targets.add(tags.all());
    }
    EncodedEntry<V> attached = encoded.with(encoded.entry().with(Dependencies.of(targets)));
    if (targets.size() <= Dependencies.LIMIT) {
      return attached;
    }
    if (!warned.getAndSet(true)) {
      LOG.warn(
          "Cache '{}' cannot keep a value that has more than {} tags and dependencies",
          settings.name(),
          Dependencies.MAX_GIVEN);
    }
    return attached.limitedTo(Cacheability.FOLLOWERS);
  }

  /** What a clear of this cache by the key's tenant writes. Null without a tenant. */
  public @Nullable WriteTarget tenantsClearOf(KeyRef<K> key) {
    String tenant = key.tenant();
    return tenant == null ? null : tags.ofTenantsClear(tenant, settings.name());
  }

  /**
   * The values of one bulk load all depend on what it has read, so a large one may have to be
   * split.
   */
  public void onBulkLoad(int keys, int targets) {
    if (keys > 1 && targets > Dependencies.LIMIT / 2) {
      largestBatch =
          Math.min(largestBatch, Math.max(1, keys / (2 + targets / (Dependencies.LIMIT / 4))));
    }
  }

  public int batchSize(int wanted) {
    return Math.min(wanted, largestBatch);
  }

  public void onLoaderTags() {
    loadersGiveTags = true;
  }

  /** A load begins after this. */
  public CompletableFuture<Void> beforeLoad() {
    long pause = inUse ? checker.pauseBeforeLoad(rules.onReads()) : 0;
    return pause <= 0
        ? Futures.done()
        : CompletableFuture.runAsync(
            () -> {},
            CompletableFuture.delayedExecutor(pause, TimeUnit.MILLISECONDS, Runnable::run));
  }

  /**
   * Completes with a loaded entry as it may be stored, or with null if a write may have come since
   * it was read. The targets may be known only from the value, so no lease can cover them:
   *
   * <pre>
   * loader   reads row 1 ............................. learns its tag, would store row 1
   * writer                commits row 2, invalidates the tag
   * </pre>
   */
  public CompletableFuture<@Nullable EncodedEntry<V>> afterLoad(
      EncodedEntry<V> loaded, long readAt) {
    long since = readAt - (store.isShared() ? SourceReadTime.CLOCK_ERROR_MILLIS : 0);
    // Behind the log, a local entry may be older than a write that the store has forgotten. Only a
    // watch will tell.
    boolean behindLog = rules.onReads() && store.logLag() >= LogPosition.MAX_LAG_MILLIS;
    return stamp(
        behindLog ? loaded.limitedTo(Cacheability.LOCAL_TIER) : loaded,
        order -> {
          // The loader may have been given a local entry that this node has yet to drop.
          boolean mayBeOld =
              rules.onReads() && order.lastUnheardWrite() > readAt - LogPosition.MAX_LAG_MILLIS;
          if (mayBeOld || order.lastWrites().stream().anyMatch(write -> write >= since)) {
            return null;
          }
          Lifetime life = loaded.entry().lifetime();
          return settings.readsPrimary() && !rules.onReads()
              ? life
              : life.cappedByLagWindow(readAt, order.lagWindowEnd());
        });
  }

  /**
   * The same for a put. A write of a target after {@code madeSinceNanos} may be newer than its
   * value.
   */
  public CompletableFuture<@Nullable EncodedEntry<V>> beforePut(
      EncodedEntry<V> put, long madeSinceNanos, List<WriteTarget> ownClears, boolean lasting) {
    Lifetime life = put.entry().lifetime();
    return stamp(
        put,
        order ->
            checker.isOvertaken(order, madeSinceNanos, ownClears)
                ? null
                : lasting ? life : life.cappedByLagWindow(life.storedAt(), order.lagWindowEnd()));
  }

  /** The store's answers, without the values whose dependencies were written. */
  public CompletableFuture<List<ReadResult>> verify(List<ReadResult> answers) {
    for (int i = 0; !inUse && i < answers.size(); i++) {
      StoredValue value = answers.get(i).value();
      if (value != null && value.dependencies() != null) {
        inUse = true;
      }
    }
    if (!inUse) {
      return completedFuture(answers);
    }
    boolean followsLog = !rules.strict() && store.logLag() < LogPosition.MAX_LAG_MILLIS;
    List<CompletableFuture<ReadResult>> verified = new ArrayList<>(answers.size());
    answers.forEach(answer -> verified.add(verify(answer, followsLog)));
    return verified.size() == 1
        ? verified.get(0).thenApply(List::of)
        : Futures.all(verified)
            .thenApply(ignored -> verified.stream().map(CompletableFuture::join).toList());
  }

  private CompletableFuture<ReadResult> verify(ReadResult answer, boolean followsLog) {
    StoredValue value = answer.value();
    if (value == null || value.dependencies() == null) {
      return completedFuture(value == null ? answer : answer.withoutValue());
    }
    // Without a function, tags come from a loader or a framework. A tenant's entries list its share
    // too.
    if (!hasSeenTags
        && rules.tagsOf() == null
        && value.dependencies().targets().size() > (rules.hasTenants() ? TENANT_TARGETS : 0)) {
      hasSeenTags = true;
    }
    return checker
        .verify(value.dependencies(), value.lifetime().storedAt(), followsLog)
        .thenApply(
            checked -> checked == null ? answer.withoutValue() : answer.with(value.with(checked)));
  }

  private CompletableFuture<@Nullable EncodedEntry<V>> stamp(
      EncodedEntry<V> made, Function<Order, @Nullable Lifetime> lifetimeOf) {
    Dependencies dependencies = made.entry().dependencies();
    if (dependencies == null) {
      return completedFuture(made);
    }
    if (dependencies.targets().size() > Dependencies.LIMIT) {
      return completedFuture(null);
    }
    return checker
        .stamp(dependencies.targets(), made.entry().lifetime().keepUntil(), settings.sourceLag())
        .thenApply(
            order -> {
              Lifetime lifetime = lifetimeOf.apply(order);
              if (lifetime == null) {
                return null;
              }
              EncodedEntry<V> stamped =
                  made.with(new Entry<>(made.entry(), lifetime).with(order.dependencies()));
              return order.isStamped() ? stamped : stamped.limitedTo(Cacheability.LOCAL_TIER);
            });
  }
}
