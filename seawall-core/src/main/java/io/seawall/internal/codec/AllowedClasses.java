package io.seawall.internal.codec;

import com.esotericsoftware.kryo.KryoException;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The classes that the values of one cache may contain, besides the JDK's value types. */
final class AllowedClasses {
  private final Reach declared;
  private final Map<Class<?>, Integer> positions = new HashMap<>();
  private final List<String> prefixes;
  private final Set<ClassLoader> loaders = new LinkedHashSet<>();

  /** Holds only allowed classes, so stored bytes cannot make it grow at will. */
  private final Map<String, Class<?>> byName = new ConcurrentHashMap<>();

  AllowedClasses(Reach declared, Collection<String> names) {
    this.declared = declared;
    this.prefixes =
        names.stream().map(AllowedClasses::checked).map(AllowedClasses::dotted).toList();
    loaders.add(Thread.currentThread().getContextClassLoader());
    for (Class<?> type : declared.classes()) {
      positions.put(type, positions.size());
      loaders.add(type.getClassLoader());
    }
    loaders.add(AllowedClasses.class.getClassLoader());
  }

  /** The classes that the declared type reaches. The shape fixes their order. */
  List<Class<?>> declared() {
    return declared.classes();
  }

  /** The class's place in {@link #declared}, or -1. */
  int positionOf(Class<?> type) {
    return positions.getOrDefault(type, -1);
  }

  /**
   * Throws unless the class is allowed.
   *
   * @param earlier the undeclared classes already accepted in this value, whose fields allow more
   */
  void check(Class<?> type, List<Class<?>> earlier) {
    if (!allows(type, earlier)) {
      throw new CodecException(
          type.getTypeName()
              + " is not allowed, because the declared type does not lead to it. Declare a"
              + " narrower type, or add the class or its package to the cache's allowed classes.");
    }
  }

  /** Finds and checks a class without initialising it. */
  Class<?> resolve(String name, List<Class<?>> earlier) {
    Class<?> known = byName.get(name);
    Class<?> type = known == null ? load(name) : known;
    check(type, earlier);
    if (known == null) {
      byName.put(name, type);
    }
    return type;
  }

  private boolean allows(Class<?> type, List<Class<?>> earlier) {
    if (Types.isJdk(type)) {
      // Of these, only enums and arrays have a serializer that is found by name.
      return true;
    } else if (type.isArray()) {
      return allows(type.getComponentType(), earlier);
    }
    return declared.covers(type)
        || prefixes.stream().anyMatch(dotted(type.getName())::startsWith)
        || earlier.stream().anyMatch(accepted -> Reach.of(accepted).covers(type));
  }

  private Class<?> load(String name) {
    ClassNotFoundException missing = null;
    for (ClassLoader loader : loaders) {
      try {
        return Class.forName(name, false, loader);
      } catch (ClassNotFoundException e) {
        missing = e;
      }
    }
    throw new KryoException(missing);
  }

  /** Ends in a dot, so that {@code com.shop} covers {@code com.shop.Cart} but not com.shopping. */
  private static String dotted(String name) {
    return name.replace('$', '.') + ".";
  }

  private static String checked(String name) {
    if (!name.matches("\\p{javaJavaIdentifierPart}+(\\.\\p{javaJavaIdentifierPart}+)*")) {
      throw new IllegalArgumentException(
          "An allowed class must be a class or package name such as com.shop.model, but got '"
              + name
              + "'");
    }
    return name;
  }
}
