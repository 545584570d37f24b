package io.seawall.internal.node;

import io.seawall.Transactions;
import io.seawall.internal.callers.CallerRules;
import io.seawall.internal.key.Tenants;
import io.seawall.internal.monitor.AlertPlan;
import io.seawall.internal.redis.RedisConfig;
import io.seawall.internal.source.SourceLimits;
import io.seawall.internal.time.NodeClock;
import io.seawall.spi.StepInterceptor;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A node's settings, checked and with the defaults filled in. */
public record NodeSettings(
    String namespace,
    String name,
    @Nullable RedisConfig redis,
    List<SourceLimits> sources,
    int maxSlowWaiters,
    long localHeapBytes,
    @Nullable Executor executor,
    Transactions transactions,
    @Nullable Tenants tenants,
    @Nullable CallerRules callers,
    AlertPlan alerts,
    boolean writesOnly,
    StepInterceptor interceptor,
    NodeClock clock) {}
