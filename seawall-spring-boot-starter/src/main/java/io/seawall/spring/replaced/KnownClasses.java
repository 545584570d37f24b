package io.seawall.spring.replaced;

/** Tells the classes whose behaviour Seawall knows from an application's own. */
public final class KnownClasses {
  private KnownClasses() {}

  public static boolean isSpringClass(Class<?> type) {
    return type.getName().startsWith("org.springframework.");
  }
}
