package io.seawall;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import io.seawall.internal.concurrent.CurrentLoad;
import io.seawall.internal.monitor.WebhookFormat;
import io.seawall.internal.reflect.NotStored;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Dependencies run one way, and time comes from the node's clock. */
class ArchitectureTest {
  private static final JavaClasses CORE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importUrl(Seawall.class.getProtectionDomain().getCodeSource().getLocation());

  /** The public types that set the engine up. All others are values, which any package may use. */
  private static final DescribedPredicate<JavaClass> BUILDERS =
      nameMatching("io\\.seawall\\.(Seawall|Rules|CacheOptions|\\w+Builder|\\w+Settings)(\\$.*)?")
          .forSubtype();

  /** A package may use those on later lines only. */
  private static final List<List<String>> INTERNAL_PACKAGES =
      List.of(
          List.of("node"),
          List.of("monitor", "callers", "warmup"),
          List.of("cache"),
          List.of("read", "write"),
          List.of("load"),
          List.of("coherence"),
          List.of("local", "store", "filter", "source"),
          List.of("key", "redis"),
          List.of("value"),
          List.of("reflect"),
          List.of("entry", "event", "concurrent"),
          List.of("time"));

  @Test
  void eachPackageUsesOnlyThoseBelowIt() {
    List<String> notBelow = new ArrayList<>();
    for (List<String> line : INTERNAL_PACKAGES) {
      line.forEach(name -> notBelow.add(internal(name)));
      for (String name : line) {
        noClasses()
            .that()
            .resideInAPackage(internal(name))
            .should()
            .dependOnClassesThat(
                resideInAnyPackage(notBelow.toArray(String[]::new))
                    .and(not(resideInAnyPackage(internal(name))))
                    .or(BUILDERS))
            .check(CORE);
      }
    }
    classes()
        .that()
        .resideInAPackage("io.seawall.internal..")
        .should()
        .resideInAnyPackage(notBelow.toArray(String[]::new))
        .check(CORE);
  }

  @Test
  void onlyTheBuildersUseTheEngine() {
    noClasses()
        .that(
            resideInAnyPackage(
                    "io.seawall", "io.seawall.monitor", "io.seawall.spi", "io.seawall.metrics")
                .and(not(BUILDERS)))
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("io.seawall.internal..")
                .and(not(type(CurrentLoad.class)))
                .and(not(type(NotStored.class))))
        .check(CORE);
  }

  @Test
  void readsAndWritesDoNotKnowRedis() {
    noClasses()
        .that()
        .resideInAnyPackage(
            Stream.of("cache", "read", "write", "load", "coherence")
                .map(ArchitectureTest::internal)
                .toArray(String[]::new))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(internal("redis"), internal("store.redis"))
        .check(CORE);
  }

  @Test
  void classesFormNoCycle() {
    SliceAssignment topLevelClasses =
        new SliceAssignment() {
          @Override
          public SliceIdentifier getIdentifierOf(JavaClass type) {
            return type.getPackageName().startsWith("io.seawall")
                ? SliceIdentifier.of(type.getName().replaceFirst("\\$.*", ""))
                : SliceIdentifier.ignore();
          }

          @Override
          public String getDescription() {
            return "top-level classes";
          }
        };
    slices()
        .assignedFrom(topLevelClasses)
        .should()
        .beFreeOfCycles()
        // The API has Seawall.builder(), and a builder has to return its product.
        .ignoreDependency(Seawall.class, SeawallBuilder.class)
        .check(CORE);
  }

  private static String internal(String name) {
    return "io.seawall.internal." + name + "..";
  }

  @Test
  void nothingReadsTheWallClock() {
    noClasses()
        // DingTalk refuses a signature whose time is not the wall clock's.
        .that()
        .doNotBelongToAnyOf(WebhookFormat.DingTalk.class)
        .should()
        .accessTargetWhere(describe("is the wall clock", ArchitectureTest::isWallClock))
        .check(CORE);
  }

  private static boolean isWallClock(JavaAccess<?> access) {
    return access
        .getTarget()
        .getFullName()
        .matches(
            "java\\.(lang\\.System\\.currentTimeMillis|time\\..*\\.(now|system\\w*)\\("
                + "|util\\.(Date\\.<init>\\(\\)|Calendar\\.getInstance)).*");
  }
}
