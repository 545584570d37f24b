package check;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** The application's keys and values. */
final class Model {
  private Model() {}

  enum Size {
    NONE,
    XXS,
    XS,
    S,
    M,
    L,
    XL,
    XXL,
    TALL,
    WIDE
  }

  record Sku(String region, long id) {}

  record Product(long id, String name, BigDecimal price, Size size, List<String> tags) {
    static Product of(int revision) {
      return new Product(
          revision, "茶 " + revision, new BigDecimal("9.90"), Size.M, List.of("new", "green"));
    }
  }

  record Stamps(UUID id, Instant at, LocalDate day, Date date, Double share, String none) {
    static Stamps of(int revision) {
      return new Stamps(
          new UUID(7, revision),
          Instant.ofEpochSecond(1_700_000_000, 123),
          LocalDate.of(2024, 2, 29),
          new Date(1_700_000_000_000L),
          0.25,
          null);
    }
  }

  record Result<T>(int code, T data) {}

  sealed interface Payment {}

  record Card(int digits) implements Payment {}

  record Voucher(String code) implements Payment {}

  static class Customer implements Serializable {
    private static final long serialVersionUID = 1;

    private int revision;
    private String name = "Ada";
    private List<String> addresses = new ArrayList<>(List.of("home", "work"));
    private Map<String, Long> points = new HashMap<>(Map.of("tea", 3L));
    private transient String scratch;

    Customer(int revision) {
      this.revision = revision;
    }

    List<Object> fields() {
      return Arrays.asList(getClass(), revision, name, addresses, points, scratch);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Customer customer && fields().equals(customer.fields());
    }

    @Override
    public int hashCode() {
      return revision;
    }

    @Override
    public String toString() {
      return fields().toString();
    }
  }

  static class Member extends Customer {
    private static final long serialVersionUID = 1;

    private long number;

    Member(int revision) {
      super(revision);
      number = 1000L + revision;
    }

    @Override
    List<Object> fields() {
      return List.of(super.fields(), number);
    }
  }

  /** A key that is a plain class, as a search form is. */
  static class Query implements Serializable {
    private static final long serialVersionUID = 1;

    private String text = "tea";
    private int page = 2;
    private List<Size> sizes = new ArrayList<>(List.of(Size.S, Size.M));

    @Override
    public boolean equals(Object other) {
      return other instanceof Query query
          && text.equals(query.text)
          && page == query.page
          && sizes.equals(query.sizes);
    }

    @Override
    public int hashCode() {
      return Objects.hash(text, page, sizes);
    }
  }
}
