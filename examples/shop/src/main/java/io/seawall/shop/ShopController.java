package io.seawall.shop;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.ModelAndView;

/** The shop over HTTP. */
@RestController
class ShopController {
  private final Catalog catalog;

  ShopController(Catalog catalog) {
    this.catalog = catalog;
  }

  @GetMapping("/products/{id}")
  ModelAndView page(@PathVariable long id) {
    Product product = catalog.product(id).orElseThrow(() -> Refusals.noProduct(id));
    return new ModelAndView("product", "product", product);
  }

  @GetMapping("/products/{id}/stock")
  Map<String, Integer> stock(@PathVariable long id) {
    return Map.of("stock", catalog.stock(id).orElseThrow(() -> Refusals.noProduct(id)));
  }

  @GetMapping("/cart")
  Cart cart(@RequestParam List<Long> ids) {
    Refusals.require(
        ids.size() <= Cart.MAX_ITEMS && ids.stream().allMatch(Objects::nonNull),
        "Send at most " + Cart.MAX_ITEMS + " ids, as in ids=1,2,3.");
    return catalog.cart(ids);
  }

  @PutMapping("/products/{id}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  void update(@PathVariable long id, @RequestBody Change change) {
    change.check();
    catalog.update(id, change);
  }
}
