package io.seawall.internal.value;

import static java.util.Objects.requireNonNull;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.DefaultSerializers;
import io.seawall.internal.reflect.Types;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The JDK classes that can be stored. A class's index in this table is its id in stored bytes, so
 * any change but an addition at the end needs a new {@link BinaryCodec#FORMAT}. The serializers
 * have no state, and use public methods only, so they need no {@code --add-opens}.
 */
@SuppressWarnings({"unchecked", "rawtypes", "JavaUtilDate", "JdkObsolete", "NullAway"})
final class JdkSerializers {
  private static final List<Registration> BY_ID = new ArrayList<>();
  private static final Map<Class<?>, Registration> BY_CLASS = new HashMap<>();

  /** Represents the JDK's many hidden views, such as a sublist, which come back as plain ones. */
  private static final Registration VIEW = wrapper(Collection.class, UnaryOperator.identity());

  static {
    addScalars();
    addFillables();
    addImmutables();
    addWrappers();
    addHolders();
  }

  private JdkSerializers() {}

  static Registration byId(int id) {
    return BY_ID.get(id);
  }

  static @Nullable Registration find(Class<?> type) {
    Registration registration = BY_CLASS.get(type);
    return registration == null && isView(type) ? VIEW : registration;
  }

  /** Whether the type is immutable and has no parts. */
  static boolean isScalar(Class<?> type) {
    Registration registration = BY_CLASS.get(Types.boxed(type));
    return registration != null && registration.getSerializer().isImmutable();
  }

  static boolean isFillable(Class<?> type) {
    Registration registration = BY_CLASS.get(type);
    return registration != null && registration.getSerializer() instanceof ContainerSerializer;
  }

  private static boolean isView(Class<?> type) {
    return Types.isJdk(type)
        && !Modifier.isPublic(type.getModifiers())
        && !Queue.class.isAssignableFrom(type)
        && (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type));
  }

  private static void addScalars() {
    Kryo kryo = new Kryo();
    kryo.setRegistrationRequired(false);
    Stream.of(
            List.of(String.class, Long.class, Integer.class, Boolean.class, Double.class),
            List.of(Float.class, Short.class, Byte.class, Character.class),
            List.of(BigDecimal.class, BigInteger.class, Instant.class, Duration.class),
            List.of(LocalDate.class, LocalTime.class, LocalDateTime.class, Period.class),
            List.of(OffsetTime.class, OffsetDateTime.class, Year.class, YearMonth.class),
            List.of(MonthDay.class, ZoneOffset.class, ZoneId.of("UTC").getClass()),
            List.of(OptionalInt.class, OptionalLong.class, OptionalDouble.class),
            List.of(byte[].class, int[].class, long[].class, double[].class, float[].class),
            List.of(short[].class, char[].class))
        .flatMap(List::stream)
        .forEach(type -> add((Class) type, kryo.getSerializer((Class) type)));
    add(boolean[].class, BoundedArrays.ofBooleans());
    add(UUID.class, new DefaultSerializers.UUIDSerializer());
    add(URI.class, new TextSerializer<>(URI::toString, URI::create));
    add(Currency.class, new TextSerializer<>(Currency::getCurrencyCode, Currency::getInstance));
    // Kryo's serializers drop a locale's script, and the offset in the hour when clocks go back.
    add(Locale.class, new TextSerializer<>(JdkSerializers::languageTag, Locale::forLanguageTag));
    add(ZonedDateTime.class, new ZonedSerializer());
    for (Comparator<?> order : List.of(Collections.reverseOrder(), String.CASE_INSENSITIVE_ORDER)) {
      add(order.getClass(), new TextSerializer<Object>(unused -> "", unused -> order));
    }
  }

  private static void addFillables() {
    add(ArrayList.class, new ArrayListSerializer());
    Stream.<Supplier<Object>>of(
            LinkedList::new,
            ArrayDeque::new,
            Vector::new,
            Stack::new,
            HashSet::new,
            LinkedHashSet::new,
            HashMap::new,
            LinkedHashMap::new,
            Hashtable::new,
            ConcurrentHashMap::new,
            ConcurrentHashMap::newKeySet,
            ConcurrentLinkedQueue::new,
            CopyOnWriteArrayList::new,
            CopyOnWriteArraySet::new)
        .forEach(
            empty ->
                add(empty.get().getClass(), new ContainerSerializer(c -> null, h -> empty.get())));
    Stream.<Function<Comparator, Object>>of(
            TreeSet::new,
            TreeMap::new,
            PriorityQueue::new,
            ConcurrentSkipListSet::new,
            ConcurrentSkipListMap::new)
        .forEach(
            empty ->
                add(
                    empty.apply(null).getClass(),
                    new ContainerSerializer(
                        CollectionViews::comparator, h -> empty.apply((Comparator) h))));
    Function<Object, Class> enumOf = constant -> ((Enum) constant).getDeclaringClass();
    add(
        EnumMap.class,
        new ContainerSerializer(CollectionViews::anyConstant, h -> new EnumMap(enumOf.apply(h))));
    // EnumSet has one class for enums of up to 64 constants, and one for larger enums.
    for (Class sample : List.of(DayOfWeek.class, Character.UnicodeScript.class)) {
      add(
          EnumSet.noneOf(sample).getClass(),
          new ContainerSerializer(
              CollectionViews::anyConstant, h -> EnumSet.noneOf(enumOf.apply(h))));
    }
  }

  private static void addImmutables() {
    immutable(List.of(1), items -> List.of(items));

    // The class of longer lists is also that of Stream.toList, which takes nulls.
    immutable(List.of(), items -> Arrays.stream(items).toList());
    immutable(Set.of(1), items -> Set.of(items));
    immutable(Set.of(), items -> Set.of(items));
    immutable(Map.of(1, 1), items -> Map.of(items[0], items[1]));
    immutable(Map.of(), items -> Map.copyOf(ContainerSerializer.filled(new HashMap<>(), items)));
    immutable(Collections.emptyList(), items -> Collections.emptyList());
    immutable(Collections.emptySet(), items -> Collections.emptySet());
    immutable(Collections.emptyMap(), items -> Collections.emptyMap());
    immutable(Collections.singletonList(1), items -> Collections.singletonList(items[0]));
    immutable(Collections.singleton(1), items -> Collections.singleton(items[0]));
    immutable(
        Collections.singletonMap(1, 1), items -> Collections.singletonMap(items[0], items[1]));
    add(
        Arrays.asList().getClass(),
        PartsSerializer.mutable(ContainerSerializer::items, Arrays::asList));
  }

  private static void addWrappers() {
    for (List sample : List.of(new ArrayList<>(), new LinkedList<>())) {
      wrapperOf(sample, Collections::unmodifiableList);
      wrapperOf(sample, Collections::synchronizedList);
    }
    JdkSerializers.<Collection>wrapperOf(new ArrayList<>(), Collections::unmodifiableCollection);
    JdkSerializers.<Collection>wrapperOf(new ArrayList<>(), Collections::synchronizedCollection);
    JdkSerializers.<Set>wrapperOf(new HashSet<>(), Collections::unmodifiableSet);
    JdkSerializers.<Set>wrapperOf(new HashSet<>(), Collections::synchronizedSet);
    JdkSerializers.<Map>wrapperOf(new HashMap<>(), Collections::unmodifiableMap);
    JdkSerializers.<Map>wrapperOf(new HashMap<>(), Collections::synchronizedMap);
    JdkSerializers.<SortedSet>wrapperOf(new TreeSet<>(), Collections::unmodifiableSortedSet);
    JdkSerializers.<SortedMap>wrapperOf(new TreeMap<>(), Collections::unmodifiableSortedMap);
    JdkSerializers.<NavigableSet>wrapperOf(new TreeSet<>(), Collections::unmodifiableNavigableSet);
    JdkSerializers.<NavigableMap>wrapperOf(new TreeMap<>(), Collections::unmodifiableNavigableMap);
  }

  private static void addHolders() {
    add(
        Optional.class,
        PartsSerializer.immutable(
            o -> new Object[] {((Optional) o).orElse(null)}, p -> Optional.ofNullable(p[0])));
    Function<Object, Object[]> pair =
        entry -> new Object[] {((Map.Entry) entry).getKey(), ((Map.Entry) entry).getValue()};
    add(Map.entry(1, 1).getClass(), PartsSerializer.immutable(pair, p -> Map.entry(p[0], p[1])));
    add(
        AbstractMap.SimpleImmutableEntry.class,
        PartsSerializer.immutable(pair, p -> new AbstractMap.SimpleImmutableEntry<>(p[0], p[1])));
    add(
        AbstractMap.SimpleEntry.class,
        PartsSerializer.mutable(pair, p -> new AbstractMap.SimpleEntry<>(p[0], p[1])));
    add(Object.class, PartsSerializer.mutable(lock -> new Object[0], p -> new Object()));
    holder(Date.class, Date::getTime, Date::new);
    holder(java.sql.Date.class, Date::getTime, java.sql.Date::new);
    holder(Time.class, Date::getTime, Time::new);
    holder(Timestamp.class, Timestamp::toInstant, Timestamp::from);
    holder(BitSet.class, BitSet::toByteArray, BitSet::valueOf);
    holder(StringBuilder.class, StringBuilder::toString, StringBuilder::new);
    holder(AtomicBoolean.class, AtomicBoolean::get, AtomicBoolean::new);
    holder(AtomicInteger.class, AtomicInteger::get, AtomicInteger::new);
    holder(AtomicLong.class, AtomicLong::get, AtomicLong::new);
    holder(AtomicReference.class, AtomicReference::get, AtomicReference::new);
    add(GregorianCalendar.class, new DefaultSerializers.CalendarSerializer());
  }

  private static String languageTag(Locale locale) {
    String tag = locale.toLanguageTag();
    if (!Locale.forLanguageTag(tag).equals(locale)) {
      throw new CodecException("The locale " + locale + " has no exact language tag");
    }
    return tag;
  }

  private static void immutable(Object sample, Function<Object[], Object> join) {
    add(sample.getClass(), PartsSerializer.immutable(ContainerSerializer::items, join));
  }

  private static <T, P> void holder(Class<T> type, Function<T, P> content, Function<P, T> make) {
    add(
        type,
        PartsSerializer.mutable(
            holder -> new Object[] {content.apply((T) holder)}, parts -> make.apply((P) parts[0])));
  }

  private static <T> void wrapperOf(T sample, UnaryOperator<T> wrap) {
    wrapper(wrap.apply(sample).getClass(), wrap);
  }

  private static <T> Registration wrapper(Class<?> type, UnaryOperator<T> wrap) {
    return add(
        type,
        PartsSerializer.mutable(
            view -> new Object[] {CollectionViews.of(view)},
            parts -> wrap.apply((T) requireNonNull(parts[0]))));
  }

  private static Registration add(Class<?> type, Serializer<?> serializer) {
    Registration registration = new Registration(type, serializer, BY_ID.size());
    BY_ID.add(registration);
    BY_CLASS.put(type, registration);
    return registration;
  }

  private static final class ZonedSerializer extends Serializer<ZonedDateTime> {
    ZonedSerializer() {
      setImmutable(true);
    }

    @Override
    public void write(Kryo kryo, Output output, ZonedDateTime time) {
      output.writeVarLong(time.toEpochSecond(), false);
      output.writeVarInt(time.getNano(), true);
      output.writeString(time.getZone().getId());
    }

    @Override
    public ZonedDateTime read(Kryo kryo, Input input, Class<? extends ZonedDateTime> type) {
      return Instant.ofEpochSecond(input.readVarLong(false), input.readVarInt(true))
          .atZone(ZoneId.of(input.readString()));
    }
  }
}
