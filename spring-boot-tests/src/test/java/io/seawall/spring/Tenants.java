package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.ObjectFactory;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.config.Scope;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;

/** The beans of an application with tenants. */
final class Tenants {
  static final ThreadLocal<String> CURRENT = new ThreadLocal<>();

  static class Rows {
    private final AtomicInteger runs = new AtomicInteger();

    @Cacheable("rows")
    public String find(long id) {
      runs.incrementAndGet();
      return CURRENT.get() + "/" + id;
    }

    public int runs() {
      return runs.get();
    }
  }

  static class Named {
    @Bean
    SeawallTenant tenant() {
      return CURRENT::get;
    }
  }

  /** The scope {@code tenant}. Like a request's, it is not active during start-up. */
  static class TenantScope implements Scope, BeanFactoryPostProcessor, DisposableBean {
    private final Map<String, Object> beans = new ConcurrentHashMap<>();
    private final Map<String, Runnable> destructors = new ConcurrentHashMap<>();

    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory factory) {
      factory.registerScope("tenant", this);
    }

    @Override
    public Object get(String name, ObjectFactory<?> factory) {
      if (CURRENT.get() == null) {
        throw new IllegalStateException("No tenant");
      } else if (!beans.containsKey(CURRENT.get() + name)) {
        beans.put(CURRENT.get() + name, factory.getObject());
      }
      return beans.get(CURRENT.get() + name);
    }

    @Override
    public Object remove(String name) {
      return beans.remove(CURRENT.get() + name);
    }

    @Override
    public void registerDestructionCallback(String name, Runnable callback) {
      destructors.put(CURRENT.get() + name, callback);
    }

    @Override
    public Object resolveContextualObject(String key) {
      return null;
    }

    @Override
    public String getConversationId() {
      return CURRENT.get();
    }

    @Override
    public void destroy() {
      destructors.values().forEach(Runnable::run);
    }
  }

  private Tenants() {}

  /** Each tenant gets its own row, and the second time from the cache. */
  static void assertCachedApart(ApplicationContext app) {
    Rows rows = app.getBean(Rows.class);
    // An old manager's entries in Redis outlive the test.
    long id = System.nanoTime();
    for (String tenant : List.of("red", "blue", "red", "blue")) {
      CURRENT.set(tenant);
      assertThat(rows.find(id)).isEqualTo(tenant + "/" + id);
    }
    Apps.until(
        () -> {
          CURRENT.set("red");
          int before = rows.runs();
          return rows.find(id).equals("red/" + id) && rows.runs() == before;
        });
  }
}
