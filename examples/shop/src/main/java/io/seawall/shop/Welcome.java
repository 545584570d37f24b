package io.seawall.shop;

import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Prints the address and some requests to try, once the filters are ready. */
@Component
class Welcome {
  private static final String TEXT =
      """

      The shop is at http://${server.address}:${local.server.port}/products/1 and Ctrl-C stops it. Try:

        shop=http://${server.address}:${local.server.port}
        curl $shop/products/1
        curl $shop/products/1/stock
        curl "$shop/cart?ids=1,2,3"
        curl $shop/shelves/10
        curl -X PUT $shop/products/1 -H 'Content-Type: application/json' \\
          -d '{"name": "Blue teapot", "priceCents": 2500, "stock": 7}'
        curl $shop/products/987654
      """;

  private static final String CONSOLE =
      "The console is at http://${server.address}:${local.server.port}/actuator/seawall/\n";
  private static final String STORMS =
      "Open http://${server.address}:${local.server.port}/ to start a storm and watch it.\n";

  @EventListener
  void print(ApplicationReadyEvent ready) {
    Environment settings = ready.getApplicationContext().getEnvironment();
    String console = isOn(settings, "seawall.console.enabled") ? "\n" + CONSOLE : "";
    String storms = isOn(settings, "shop.storms") ? STORMS : "";
    System.out.println(settings.resolvePlaceholders(TEXT + console + storms));
  }

  private static boolean isOn(Environment settings, String property) {
    return settings.getProperty(property, Boolean.class, false);
  }
}
