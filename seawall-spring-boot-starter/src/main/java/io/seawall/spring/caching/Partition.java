package io.seawall.spring.caching;

import io.seawall.spring.replaced.Lifespan;
import io.seawall.spring.replaced.ReplacedCache;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The entries that a manager was asked for, as the current caller sees them.
 *
 * @param name the guarded cache's, which differs wherever the old manager kept entries apart
 * @param displayName what Spring's {@code Cache} says that its name is
 * @param requested the name in the annotation or the call
 * @param replaced null if no other provider has the cache
 * @param nameOnThisThread finds {@code name} again; null if it is the same on every thread
 */
public record Partition(
    String name,
    String displayName,
    String requested,
    @Nullable ReplacedCache replaced,
    @Nullable Supplier<String> nameOnThisThread) {
  private static final long TIMEOUT_SECONDS = 5;

  /** How long the old cache kept its entries, as far as that is known. */
  public Lifespan lifespan() {
    Lifespan known = replaced == null ? null : replaced.lifespan();
    return known == null ? Lifespan.UNLIMITED : known;
  }

  /** Whether a thread without any tenant gets these entries too. */
  public boolean isOpenToBackgroundThreads() {
    if (nameOnThisThread == null) {
      return true;
    }
    FutureTask<String> nameWithoutTenant = new FutureTask<>(nameOnThisThread::get);
    Thread probe = new Thread(null, nameWithoutTenant, "seawall-tenant-check", 0, false);
    probe.setDaemon(true);
    probe.start();
    try {
      return name.equals(nameWithoutTenant.get(TIMEOUT_SECONDS, TimeUnit.SECONDS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    } catch (ExecutionException | TimeoutException needsATenant) {
      return false;
    }
  }
}
