package io.seawall.benchmarks.jmh;

import io.seawall.benchmarks.client.Product;
import java.util.ArrayList;
import java.util.List;

/** The same value with fields and a list that a caller could change. */
final class ProductBean {
  long id;
  String name = "";
  String description = "";
  long priceCents;
  int stock;
  List<String> tags = new ArrayList<>();

  static ProductBean of(Product product) {
    ProductBean bean = new ProductBean();
    bean.id = product.id();
    bean.name = product.name();
    bean.description = product.description();
    bean.priceCents = product.priceCents();
    bean.stock = product.stock();
    bean.tags.addAll(product.tags());
    return bean;
  }

  Product toRecord() {
    return new Product(id, name, description, priceCents, stock, tags);
  }
}
