package io.seawall.spring.config;

import io.seawall.spring.SeawallCustomizer;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.transaction.ConfigurableTransactionManager;

/** Tells the node of Spring's transactions. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(ConfigurableTransactionManager.class)
class TransactionConfiguration {
  @Bean
  @Order(NodeConfiguration.FIRST)
  SeawallCustomizer seawallTransactions() {
    return seawall -> seawall.transactions(SpringTransaction::current);
  }

  /** A transaction's age is that of its snapshot, so it must be seen to begin. */
  @Bean
  static BeanPostProcessor seawallTransactionWatcher() {
    return new BeanPostProcessor() {
      @Override
      public Object postProcessBeforeInitialization(Object bean, String name) {
        if (bean instanceof ConfigurableTransactionManager manager) {
          manager.addListener(SpringTransaction.WATCHER);
        }
        return bean;
      }
    };
  }
}
