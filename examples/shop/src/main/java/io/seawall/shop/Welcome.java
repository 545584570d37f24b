package io.seawall.shop;

import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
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
        curl -X PUT $shop/products/1 -H 'Content-Type: application/json' \\
          -d '{"name": "Blue teapot", "priceCents": 2500, "stock": 7}'
        curl $shop/products/987654
      """;

  @EventListener
  void print(ApplicationReadyEvent ready) {
    System.out.println(ready.getApplicationContext().getEnvironment().resolvePlaceholders(TEXT));
  }
}
