package io.seawall.spring.config;

import io.seawall.spring.SeawallCustomizer;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.support.BeanDefinitionRegistryPostProcessor;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.transaction.ConfigurableTransactionManager;
import org.springframework.transaction.config.TransactionManagementConfigUtils;

/** Tells the node of Spring's transactions. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(ConfigurableTransactionManager.class)
class TransactionConfiguration {
  @Bean
  @Order(NodeConfiguration.FIRST)
  SeawallCustomizer seawallTransactions() {
    return seawall -> seawall.transactions(SpringTransaction::current);
  }

  /**
   * Advice of equal order runs in the order of its beans' definitions, which is an accident of
   * where the application put its annotations. Were the transaction outside the caching, each hit
   * would take a connection, and each miss would load on its own. So it goes last, where Boot has
   * it.
   */
  @Bean
  static BeanDefinitionRegistryPostProcessor seawallTransactionsInsideCaching() {
    return registry -> {
      String name = TransactionManagementConfigUtils.TRANSACTION_ADVISOR_BEAN_NAME;
      if (registry.containsBeanDefinition(name)) {
        BeanDefinition advisor = registry.getBeanDefinition(name);
        registry.removeBeanDefinition(name);
        registry.registerBeanDefinition(name, advisor);
      }
    };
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
