package io.seawall.shop;

import java.util.List;
import java.util.Map;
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
  private final Carts carts;

  ShopController(Catalog catalog, Carts carts) {
    this.catalog = catalog;
    this.carts = carts;
  }

  @GetMapping("/products/{id}")
  ModelAndView page(@PathVariable("id") String text) {
    long id = parseId(text);
    Product product = catalog.product(id).orElseThrow(() -> Refusals.noProduct(id));
    return new ModelAndView("product", "product", product);
  }

  @GetMapping("/products/{id}/stock")
  Map<String, Integer> stock(@PathVariable("id") String text) {
    long id = parseId(text);
    return Map.of("stock", catalog.stock(id).orElseThrow(() -> Refusals.noProduct(id)));
  }

  @GetMapping("/shelves/{dollars}")
  List<Product> shelf(@PathVariable String dollars) {
    Refusals.require(dollars.matches("0|[1-9][0-9]{0,7}"), "Send whole dollars, such as 10.");
    return catalog.shelf(Integer.parseInt(dollars));
  }

  @GetMapping("/cart")
  Cart cart(@RequestParam List<String> ids) {
    Refusals.require(
        ids.size() <= Cart.MAX_ITEMS && !ids.contains(""),
        "Send at most " + Cart.MAX_ITEMS + " ids, as in ids=1,2,3.");
    return carts.price(ids.stream().map(ShopController::parseId).toList());
  }

  @PutMapping("/products/{id}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  void update(@PathVariable("id") String text, @RequestBody Change change) {
    change.check();
    catalog.update(parseId(text), change);
  }

  /** Spring's own conversion would take 0x2A, #2A and "4 2" for 42. */
  private static long parseId(String text) {
    Refusals.require(
        text.matches("0|-?[1-9][0-9]{0,17}"), "Send an id as a decimal number, such as 42.");
    return Long.parseLong(text);
  }
}
