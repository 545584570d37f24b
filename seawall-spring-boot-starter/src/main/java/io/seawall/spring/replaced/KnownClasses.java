package io.seawall.spring.replaced;

import org.springframework.aop.SpringProxy;

/** Tells the classes whose behaviour Seawall knows from an application's own. */
public final class KnownClasses {
  private KnownClasses() {}

  public static boolean isSpringClass(Class<?> type) {
    return isIn("org.springframework.", type);
  }

  /**
   * A class proxy is named after its target's class, but its advice or its target may depend on the
   * caller.
   */
  static boolean isIn(String packagePrefix, Class<?> type) {
    return type.getName().startsWith(packagePrefix) && !SpringProxy.class.isAssignableFrom(type);
  }
}
