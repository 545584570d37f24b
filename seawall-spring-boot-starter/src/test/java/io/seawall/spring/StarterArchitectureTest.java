package io.seawall.spring;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import org.junit.jupiter.api.Test;

/** Dependencies run one way. */
class StarterArchitectureTest {
  private static final JavaClasses STARTER =
      new ClassFileImporter()
          .importUrl(SeawallTenant.class.getProtectionDomain().getCodeSource().getLocation());

  @Test
  void packagesFormNoCycle() {
    slices().matching("io.seawall.spring.(*)..").should().beFreeOfCycles().check(STARTER);
  }

  @Test
  void classesFormNoCycle() {
    SliceAssignment topLevelClasses =
        new SliceAssignment() {
          @Override
          public SliceIdentifier getIdentifierOf(JavaClass type) {
            return type.getPackageName().startsWith("io.seawall.spring")
                ? SliceIdentifier.of(type.getName().replaceFirst("\\$.*", ""))
                : SliceIdentifier.ignore();
          }

          @Override
          public String getDescription() {
            return "top-level classes";
          }
        };
    slices().assignedFrom(topLevelClasses).should().beFreeOfCycles().check(STARTER);
  }
}
