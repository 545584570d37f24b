package io.seawall.spring.differential;

import static io.seawall.spring.differential.Value.rows;
import static io.seawall.spring.differential.Value.value;

import com.example.billing.Receipt;
import io.seawall.spring.differential.Value.Declared;
import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/**
 * Values of an application's own classes, above all those that take part in their serialization.
 */
final class OwnValueRows {
  record Result<T>(int code, T data) implements Serializable {}

  record Account(String name, Status status) implements Serializable {}

  record Discount(String name, IntUnaryOperator rule) implements Serializable {}

  record Point(int x, int y) {}

  static final class Status implements Serializable {
    static final Status ACTIVE = new Status("active");
    static final Status CLOSED = new Status("closed");

    private final String name;

    private Status(String name) {
      this.name = name;
    }

    private Object readResolve() {
      return name.equals("active") ? ACTIVE : CLOSED;
    }
  }

  /** Builds its transient index again when it is read. */
  static final class Glossary implements Serializable {
    final List<String> words = new ArrayList<>(List.of("a", "b"));
    transient Set<String> index = new HashSet<>(words);

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      index = new HashSet<>(words);
    }
  }

  /** Is written as a serialization proxy. */
  static final class Amount implements Serializable {
    final transient long cents;

    Amount(long cents) {
      this.cents = cents;
    }

    private Object writeReplace() {
      return new Written(cents);
    }

    private record Written(long cents) implements Serializable {
      private Object readResolve() {
        return new Amount(cents);
      }
    }
  }

  /** Writes its one field by hand. */
  public static final class Ticket implements Externalizable {
    transient String seat;

    public Ticket() {}

    Ticket(String seat) {
      this.seat = seat;
    }

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      out.writeUTF(seat);
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException {
      seat = in.readUTF();
    }
  }

  /** Only a cache that keeps the instance keeps the label. */
  static final class Labelled {
    transient String label = "none";

    Labelled(String label) {
      this.label = label;
    }
  }

  static final class Category implements Serializable {
    final List<Category> children = new ArrayList<>();
    Category parent;
  }

  /** A response in the form of a map with a field beside its entries. */
  static final class Reply extends HashMap<String, Object> {
    final int code;

    Reply(int code) {
      this.code = code;
      put("message", "ok");
    }
  }

  private OwnValueRows() {}

  static Stream<Row> all() {
    return Stream.concat(shapes(), hooks());
  }

  private static Stream<Row> shapes() {
    return rows(
        value("a record that is not Serializable", Point.class, () -> new Point(1, 2)),
        value(
            "another package's DTO in a Result<?>",
            new Declared<Result<?>>() {},
            () -> new Result<>(200, new Receipt("r1", 250))),
        value(
                "a list of another package's DTOs in a Result<?>",
                new Declared<Result<?>>() {},
                () -> new Result<>(200, new ArrayList<>(List.of(new Receipt("r1", 250)))))
            .changedBy(result -> ((List<?>) result.data()).clear()),
        value(
                "another package's DTO in a Map<String, Object>",
                new Declared<Map<String, Object>>() {},
                () -> new HashMap<>(Map.of("receipt", new Receipt("r1", 250))))
            .changedBy(Map::clear),
        value("a subclass of HashMap with a field", Reply.class, () -> new Reply(201))
            .seenAs(reply -> List.of(reply.code, reply))
            .changedBy(Reply::clear),
        value(
            "an anonymous subclass of HashMap",
            new Declared<Map<String, Integer>>() {},
            OwnValueRows::anonymousMap),
        value("a tree whose children know their parent", Category.class, OwnValueRows::tree)
            .seenAs(root -> root.children.get(0).parent == root)
            .changedBy(root -> root.children.add(0, new Category())),
        value("a lambda field", Discount.class, () -> new Discount("half", cents -> cents / 2))
            .seenAs(discount -> discount.rule().applyAsInt(10)),
        value(
                "a Serializable lambda field",
                Discount.class,
                () -> new Discount("half", (IntUnaryOperator & Serializable) cents -> cents / 2))
            .seenAs(discount -> discount.rule().applyAsInt(10)));
  }

  private static Stream<Row> hooks() {
    return rows(
        value("a singleton with readResolve", Status.class, () -> Status.CLOSED),
        value(
            "a field that holds a singleton with readResolve",
            Account.class,
            () -> new Account("ann", Status.ACTIVE)),
        value(
                "singletons with readResolve as a map's keys",
                new Declared<Map<Status, Integer>>() {},
                () -> new HashMap<>(Map.of(Status.ACTIVE, 1, Status.CLOSED, 2)))
            .changedBy(Map::clear),
        value("a transient field that readObject fills", Glossary.class, Glossary::new)
            .seenAs(glossary -> glossary.index)
            .changedBy(glossary -> glossary.index.clear()),
        value("a class with writeReplace", Amount.class, () -> new Amount(250))
            .seenAs(amount -> amount.cents),
        value("an Externalizable", Ticket.class, () -> new Ticket("12a"))
            .seenAs(ticket -> ticket.seat)
            .changedBy(ticket -> ticket.seat = "none"),
        value(
                "a transient field of a class that is not Serializable",
                Labelled.class,
                () -> new Labelled("new"))
            .seenAs(labelled -> labelled.label));
  }

  private static Map<String, Integer> anonymousMap() {
    return new HashMap<>() {
      {
        put("a", 1);
      }
    };
  }

  private static Category tree() {
    Category root = new Category();
    root.children.add(new Category());
    root.children.get(0).parent = root;
    return root;
  }
}
