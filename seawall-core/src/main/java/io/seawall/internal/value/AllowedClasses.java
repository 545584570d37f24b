package io.seawall.internal.value;

import com.esotericsoftware.kryo.KryoException;
import io.seawall.internal.reflect.Types;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The classes that stored bytes may name for one cache: those that its declared type reaches, those
 * that its settings name, and those that this node has stored itself.
 */
final class AllowedClasses {
  /** With the {@link JdkSerializers}, these hold the JDK's values and their serialized forms. */
  private static final Set<String> JDK_VALUE_PACKAGES =
      Set.of(
          "java.math",
          "java.time",
          "java.time.chrono",
          "java.util",
          "java.util.concurrent",
          "java.util.concurrent.atomic",
          "java.util.concurrent.locks");

  private final TypeSchema declared;
  private final TrustedClasses trusted;
  private final Map<Class<?>, Integer> positions = new HashMap<>();
  private final List<String> prefixes;
  private final List<ClassLoader> loaders;

  /** Holds only allowed classes, so stored bytes cannot make it grow at will. */
  private final Map<String, Class<?>> byName = new ConcurrentHashMap<>();

  AllowedClasses(
      TypeSchema declared,
      Collection<String> names,
      TrustedClasses trusted,
      @Nullable ClassLoader applicationLoader) {
    this.declared = declared;
    this.trusted = trusted;
    this.prefixes =
        names.stream().map(AllowedClasses::checked).map(AllowedClasses::dotted).toList();
    declared.classes().forEach(type -> positions.put(type, positions.size()));
    Stream<ClassLoader> known =
        Stream.of(
            applicationLoader,
            Thread.currentThread().getContextClassLoader(),
            trusted.nodeLoader(),
            AllowedClasses.class.getClassLoader());
    // Children first. After a restart in place, a parent has an unused class of the same name.
    loaders =
        Stream.concat(known, declared.classes().stream().map(Class::getClassLoader))
            .filter(Objects::nonNull)
            .distinct()
            .sorted(Comparator.comparingLong(AllowedClasses::depth).reversed())
            .toList();
  }

  /** The classes that the declared type reaches. The schema hash fixes their order. */
  List<Class<?>> declared() {
    return declared.classes();
  }

  /** The class's index in {@link #declared}, or -1. */
  int positionOf(Class<?> type) {
    return positions.getOrDefault(type, -1);
  }

  /** Allows the classes of a value that this node has encoded. */
  void trust(Collection<Class<?>> types) {
    for (Class<?> type : types) {
      if (!type.equals(byName.get(type.getName())) || trusted.find(type.getName()) == null) {
        byName.put(type.getName(), type);
        trusted.add(type);
      }
    }
  }

  /**
   * Finds and checks a class without initialising it.
   *
   * @param earlier the classes already accepted in this value, whose fields allow more
   */
  Class<?> resolve(String name, List<Class<?>> earlier) {
    Class<?> known = byName.get(name);
    Class<?> stored = trusted.find(name);
    Class<?> type = known != null ? known : stored != null ? stored : load(name);
    if (stored == null && !allows(type, earlier)) {
      trusted.warnOfRefusal(type);
      throw new CodecException(
          type.getTypeName()
              + " is not allowed, because the declared type does not lead to it and this node has"
              + " not stored one.");
    }
    if (known == null) {
      byName.put(name, type);
    }
    return type;
  }

  /** An earlier class that is merely trusted allows nothing further. */
  private boolean allows(Class<?> type, List<Class<?>> earlier) {
    if (isAllowedGiven(type, List.of())) {
      return true;
    }
    List<Class<?>> allowed = new ArrayList<>();
    for (Class<?> other : earlier) {
      if (isAllowedGiven(other, allowed)) {
        allowed.add(other);
      }
    }
    return isAllowedGiven(type, allowed);
  }

  private boolean isAllowedGiven(Class<?> type, List<Class<?>> allowed) {
    if (type.isArray()) {
      Class<?> element = type.getComponentType();
      return Types.isJdk(type)
          || trusted.find(element.getName()) != null
          || isAllowedGiven(element, allowed);
    }
    return declared.covers(type)
        || isJdkValue(type)
        || prefixes.stream().anyMatch(dotted(type.getName())::startsWith)
        || allowed.stream().anyMatch(other -> TypeSchema.of(other).covers(type));
  }

  private static boolean isJdkValue(Class<?> type) {
    return Types.isJdk(type)
        && (type.isEnum()
            || type == StackTraceElement.class
            || JdkSerializers.find(type) != null
            || JDK_VALUE_PACKAGES.contains(type.getPackageName())
            || (Throwable.class.isAssignableFrom(type)
                && Set.of("java.lang", "java.io").contains(type.getPackageName())));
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

  private static long depth(ClassLoader loader) {
    return Stream.iterate(loader, Objects::nonNull, ClassLoader::getParent).count();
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
