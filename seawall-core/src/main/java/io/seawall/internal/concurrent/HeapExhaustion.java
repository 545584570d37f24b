package io.seawall.internal.concurrent;

import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Notices that the heap has run out. The error may strike any thread, and a library may swallow it.
 * But the JVM clears every soft reference before it throws one, and that can be seen afterwards.
 */
public final class HeapExhaustion {
  /** After a longer time without a collection, the JVM may clear a soft reference for its age. */
  private static final long RECENT_NANOS = TimeUnit.SECONDS.toNanos(10);

  private static final AtomicInteger COUNT = new AtomicInteger();

  private static Reference<Object> soft = new SoftReference<>(new Object());
  private static Reference<Object> weak = new WeakReference<>(new Object());
  private static boolean checked;
  private static long collectedAt = System.nanoTime();

  private HeapExhaustion() {}

  /** A number that changes soon after the heap has run out. */
  public static int count() {
    return COUNT.get();
  }

  /**
   * Whether the heap may have run out since that {@link #count}, also a moment ago. Allocates
   * nothing.
   */
  public static synchronized boolean since(int count) {
    return COUNT.get() != count || (checked && soft.get() == null);
  }

  /** For a thread that has caught the error itself. Allocates nothing. */
  static void note() {
    COUNT.incrementAndGet();
  }

  /** Call it several times a second, which also keeps the soft reference from ageing. */
  static synchronized void check() {
    long now = System.nanoTime();
    checked = true;
    boolean collectedRecently = now - collectedAt < RECENT_NANOS;
    if (weak.get() == null) {
      collectedAt = now;
      weak = new WeakReference<>(new Object());
    }
    if (soft.get() == null) {
      if (collectedRecently) {
        note();
      }
      soft = new SoftReference<>(new Object());
    }
  }

  /** False in a JVM that is told to clear soft references at any collection. */
  static boolean canBeChecked() {
    try {
      return !ManagementFactory.getRuntimeMXBean()
          .getInputArguments()
          .contains("-XX:SoftRefLRUPolicyMSPerMB=0");
    } catch (LinkageError withoutManagementModule) {
      return true;
    }
  }

  static OutOfMemoryError lostCall() {
    return new OutOfMemoryError("The heap ran out during this call, which then made no progress");
  }
}
