package io.seawall;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import io.seawall.internal.monitor.WebhookFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Dependencies run one way, and time comes from the node's clock. */
class ArchitectureTest {
  private static final JavaClasses CORE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importUrl(Seawall.class.getProtectionDomain().getCodeSource().getLocation());

  /** The public types that set the engine up. All others are values, which any layer may use. */
  private static final DescribedPredicate<JavaClass> BUILDERS =
      nameMatching("io\\.seawall\\.(Seawall|Rules|\\w+Builder|\\w+Settings)(\\$.*)?").forSubtype();

  @Test
  void eachLayerKnowsOnlyWhatLiesBelowIt() {
    LayeredArchitecture core =
        layeredArchitecture()
            .consideringOnlyDependenciesInLayers()
            .withOptionalLayers(true)
            // The one way up: a loader has no other means to find the load that it runs in.
            .ensureAllClassesAreContainedInArchitecture()
            .layer("builders")
            .definedBy(BUILDERS)
            .layer("engine")
            .definedBy("io.seawall.internal.engine..")
            .layer("base")
            .definedBy(
                "..internal.redis..",
                "..internal.key..",
                "..internal.value..",
                "..internal.reflect..",
                "..internal.entry..",
                "..internal.time..",
                "..internal.concurrent..")
            .layer("values")
            .definedBy(
                resideInAnyPackage("io.seawall", "io.seawall.monitor", "io.seawall.spi")
                    .and(DescribedPredicate.not(BUILDERS)))
            .layer("metrics")
            .definedBy("io.seawall.metrics")
            .whereLayer("metrics")
            .mayOnlyAccessLayers("builders", "values")
            .whereLayer("builders")
            .mayOnlyBeAccessedByLayers("metrics")
            .whereLayer("values")
            .mayNotAccessAnyLayer();
    for (String layer : List.of("local", "filter", "store", "source", "callers", "monitor")) {
      core =
          core.layer(layer)
              .definedBy("io.seawall.internal." + layer + "..")
              .whereLayer(layer)
              .mayOnlyAccessLayers("base", "values");
    }

    core.whereLayer("base").mayOnlyAccessLayers("values").check(CORE);
  }

  @Test
  void internalPackagesFormNoCycle() {
    slices().matching("io.seawall.internal.(*)..").should().beFreeOfCycles().check(CORE);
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
