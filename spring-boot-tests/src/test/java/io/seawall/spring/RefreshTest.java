package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.Callable;
import org.aspectj.lang.ProceedingJoinPoint;
import org.aspectj.lang.annotation.Around;
import org.aspectj.lang.annotation.Aspect;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.interceptor.KeyGenerator;
import org.springframework.cache.interceptor.SimpleKey;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.annotation.Order;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.authorization.method.AuthorizationManagerBeforeMethodInterceptor;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionSynchronizationManager;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RefreshTest {
  private static final Source SOURCE = new Source();
  private static final ThreadLocal<String> TENANT = new ThreadLocal<>();
  private static final ThreadLocal<String> ADVICE = ThreadLocal.withInitial(() -> "");

  /** Here the application has asked for its transactions to be outside the caching. */
  @Configuration(proxyBeanMethods = false)
  @EnableTransactionManagement(order = 1)
  @Import({Pages.class, Outer.class, Inner.class})
  static class Beans {
    @Bean
    JdbcTransactionManager transactionManager() {
      return new JdbcTransactionManager(new DriverManagerDataSource(Databases.POSTGRESQL.url()));
    }

    @Bean
    static AuthorizationManagerBeforeMethodInterceptor accessCheck() {
      return AuthorizationManagerBeforeMethodInterceptor.preAuthorize();
    }

    @Bean
    KeyGenerator perTenant() {
      return (target, method, arguments) -> new SimpleKey(TENANT.get(), arguments[0]);
    }
  }

  static class Pages {
    @Cacheable("logical")
    @Transactional(readOnly = true)
    @PreAuthorize("hasAuthority('READ')")
    public String advised(long id) {
      boolean transaction = TransactionSynchronizationManager.isActualTransactionActive();
      return SOURCE.read() + ADVICE.get() + (transaction ? " transaction" : "");
    }

    @Cacheable(cacheNames = "logical", keyGenerator = "perTenant")
    public String ofTenant(long id) {
      return SOURCE.read() + " of " + TENANT.get();
    }

    @Cacheable("short")
    public String threadName(long id) {
      return SOURCE.read() + Thread.currentThread();
    }
  }

  @Aspect
  @Order(0)
  static class Outer {
    @Around("execution(* advised(..))")
    Object around(ProceedingJoinPoint call) throws Throwable {
      return within(" outer", call);
    }
  }

  @Aspect
  static class Inner {
    @Around("execution(* advised(..))")
    Object around(ProceedingJoinPoint call) throws Throwable {
      return within(" inner", call);
    }
  }

  private final ConfigurableApplicationContext app =
      Apps.builder(
              Apps.fleet(
                  "seawall.defaults.ttl=100ms",
                  "seawall.caches.logical.stale-while-revalidate=forever"))
          .sources(Beans.class, Apps.Small.class)
          .run();
  private final Pages pages = app.getBean(Pages.class);

  @BeforeEach
  void reset() {
    SOURCE.reset();
  }

  @AfterAll
  void close() {
    app.close();
  }

  @Test
  void logicalExpiryAnswersAtOnceAndRefreshesThroughAllAdvice() {
    Apps.until(
        () ->
            asUser().equals("v1 outer inner transaction")
                && Apps.cache(app, "logical").get(1L) != null);
    SOURCE.hold();
    SOURCE.version = "v2";
    Apps.until(() -> asUser().startsWith("v1") && SOURCE.isWaitedFor());
    SOURCE.release();

    Apps.until(() -> asUser().equals("v2 outer inner transaction"));
    assertThatThrownBy(() -> pages.advised(1)).isInstanceOf(AuthenticationException.class);
  }

  @Test
  void aRefreshNeverRunsForTheWrongTenant() {
    Callable<String> asTenant =
        () -> {
          TENANT.set("acme");
          return pages.ofTenant(1);
        };
    long failures = Apps.guarded(app, "logical").stats().loadFailures();

    Apps.until(
        () -> {
          assertThat(asTenant.call()).isEqualTo("v1 of acme");
          return Apps.guarded(app, "logical").stats().loadFailures() > failures;
        });
  }

  @Test
  void byDefaultAMethodRunsOnlyOnItsCallersThread() {
    Apps.until(
        () -> {
          assertThat(pages.threadName(1)).isEqualTo("v1" + Thread.currentThread());
          return Apps.guarded(app, "short").stats().loads() > 3;
        });
  }

  private String asUser() {
    SecurityContextHolder.getContext()
        .setAuthentication(new TestingAuthenticationToken("user", "", "READ"));
    try {
      return pages.advised(1);
    } finally {
      SecurityContextHolder.clearContext();
    }
  }

  private static Object within(String name, ProceedingJoinPoint call) throws Throwable {
    String before = ADVICE.get();
    ADVICE.set(before + name);
    try {
      return call.proceed();
    } finally {
      ADVICE.set(before);
    }
  }
}
