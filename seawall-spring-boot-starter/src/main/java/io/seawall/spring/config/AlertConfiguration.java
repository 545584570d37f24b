package io.seawall.spring.config;

import io.seawall.spring.SeawallAlertListener;
import io.seawall.spring.SeawallCustomizer;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;

/** Gives the alerts their properties and their listeners. */
@Configuration(proxyBeanMethods = false)
class AlertConfiguration {
  @Bean
  @Order(NodeConfiguration.FIRST)
  SeawallCustomizer seawallAlerts(SeawallProperties properties, ListableBeanFactory beans) {
    return seawall ->
        seawall.alerts(
            alerts -> {
              properties.alerts().apply(new Section("seawall.alerts"), alerts);
              // A listener is fetched late, because it may itself need the node.
              for (String name : beans.getBeanNamesForType(SeawallAlertListener.class)) {
                alerts.listener(
                    alert -> beans.getBean(name, SeawallAlertListener.class).onAlert(alert));
              }
            });
  }
}
