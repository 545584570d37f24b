package io.seawall.benchmarks.client;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.LongAdder;
import javax.sql.DataSource;
import org.aopalliance.intercept.MethodInterceptor;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;

/**
 * Runs inside the shop, and counts the connections that it takes to its database. It answers each
 * line of standard input with the {@link Gauges}, and ends the shop when that input ends.
 */
final class ShopProbe implements BeanPostProcessor {
  static final String PREFIX = "shop-gauges ";

  private final LongAdder queries = new LongAdder();

  ShopProbe() {
    Thread thread = new Thread(this::answer, "shop-probe");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    if (!(bean instanceof DataSource)) {
      return bean;
    }
    ProxyFactory proxy = new ProxyFactory(bean);
    proxy.addAdvice(
        (MethodInterceptor)
            call -> {
              if (call.getMethod().getName().equals("getConnection")) {
                queries.increment();
              }
              return call.proceed();
            });
    return proxy.getProxy();
  }

  private void answer() {
    new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
        .lines()
        .map(line -> Gauges.ofThisJvm(queries.sum()))
        .forEach(now -> System.out.println(PREFIX + now.queries() + " " + now.compilerMillis()));
    System.exit(0);
  }
}
