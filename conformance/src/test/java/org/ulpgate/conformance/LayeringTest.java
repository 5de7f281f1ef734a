package org.ulpgate.conformance;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import org.junit.jupiter.api.Test;

class LayeringTest {
  private static final String TESTS =
      LayeringTest.class.getProtectionDomain().getCodeSource().getLocation().getPath();
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains(TESTS))
          .importPackages("org.ulpgate");

  @Test
  void packagesFormNoCycle() {
    slices().matching("org.ulpgate.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  /** What {@code --reference} runs. */
  @Test
  void theDefinitionAndTheStrategiesImportNoAccelerator() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "..conformance.spec..",
            "..conformance.strategy..",
            "..conformance.result..",
            "..conformance.check..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "..accel..", "..tool..", "..interpreter.compile..", "..interpreter.estimate..")
        .check(PRODUCT);
    noClasses()
        .that()
        .resideInAPackage("..conformance.spec..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("..strategy..")
        .check(PRODUCT);
  }

  @Test
  void eachLibraryStaysInItsPackage() {
    onlyIn("..interpreter.compile..", "org.objectweb.asm..");
    onlyIn("..strategy.smt..", "com.microsoft.z3..");
    onlyIn("..conformance.backend..", "com.sun.jna..");
    onlyIn("..conformance.cli..", "picocli..");
    onlyIn("..conformance.jqwik..", "net.jqwik..");
    onlyIn("..conformance.junit..", "org.junit..");
  }

  /** Their libraries are not passed on to the users of the jar. */
  @Test
  void nothingDependsOnTheFrontEnds() {
    for (String frontEnd :
        List.of("..conformance.cli..", "..conformance.junit..", "..conformance.jqwik..")) {
      onlyIn(frontEnd, frontEnd);
    }
  }

  @Test
  void enginesAndScoringKnowOnlyPrimitives() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "..kernel..", "..compile..", "..exact..", "..estimate..", "..accel..", "..strategy..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..interpreter.ir..", "..interpreter.text..", "..interpreter.dialect..")
        .check(PRODUCT);
  }

  @Test
  void theExactReadingKnowsNoEstimate() {
    noClasses()
        .that()
        .resideInAnyPackage("..interpreter.kernel..", "..interpreter.exact..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..interpreter.estimate..", "..interpreter.compile..")
        .check(PRODUCT);
  }

  private static void onlyIn(String user, String library) {
    noClasses()
        .that()
        .resideOutsideOfPackage(user)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(PRODUCT);
  }
}
