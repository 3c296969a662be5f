package forager;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.ObjectInputStream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("forager");

    @Test
    void importsPointOnlyDownwards() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                .layer("entry")
                .definedBy("forager", "forager.sandbox..", "forager.bench..")
                .layer("front ends")
                .definedBy("forager.ui..", "forager.cli..")
                .layer("wiring")
                .definedBy("forager.workbench..")
                .layer("work")
                .definedBy(
                        "forager.pack..",
                        "forager.explore..",
                        "forager.files..",
                        "forager.ingest..",
                        "forager.sample..",
                        "forager.export..",
                        "forager.importing..",
                        "forager.profile..",
                        "forager.results..",
                        "forager.editor..",
                        "forager.learn..",
                        "forager.steps..",
                        "forager.optimize..",
                        "forager.transform..",
                        "forager.pipeline..",
                        "forager.chart..")
                .layer("reach")
                .definedBy("forager.warehouse..", "forager.storage..")
                .layer("ground")
                .definedBy("forager.script..", "forager.job..", "forager.workspace..")
                .whereLayer("entry")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("front ends")
                .mayOnlyBeAccessedByLayers("entry")
                .whereLayer("wiring")
                .mayOnlyBeAccessedByLayers("entry", "front ends")
                .whereLayer("work")
                .mayOnlyBeAccessedByLayers("entry", "front ends", "wiring")
                .whereLayer("reach")
                .mayOnlyBeAccessedByLayers("entry", "front ends", "wiring", "work")
                .check(CODE);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("forager.(**)").should().beFreeOfCycles().check(CODE);
    }

    @ParameterizedTest
    @CsvSource({
        "javafx.., forager.[ui|bench]..",
        "org.apache.hive.., forager.warehouse.hive..",
        "org.duckdb.., forager.warehouse.local..",
        "java.sql.., forager.warehouse..",
        "com.azure.., forager.storage..",
        "org.apache.poi.., forager.files..",
        "ml.dmlc.., forager.learn..",
        "com.github.javakeyring.., forager.workspace.."
    })
    void eachLibraryStaysInThePackageThatWrapsIt(String library, String wrapper) {
        noClasses()
                .that()
                .resideOutsideOfPackage(wrapper)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(CODE);
    }

    @Test
    void nothingIsReadByJavaDeserialization() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .areAssignableTo(ObjectInputStream.class)
                .check(CODE);
    }

    @Test
    void viewModelsHoldNoControls() {
        noClasses()
                .that()
                .haveSimpleNameEndingWith("Model")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("javafx.scene..")
                .check(CODE);
    }

    @Test
    void nothingThatShipsNeedsTheSandbox() {
        classes()
                .that()
                .resideInAnyPackage("forager.sandbox..", "forager.bench..")
                .should()
                .onlyHaveDependentClassesThat()
                .haveNameMatching("forager\\.(sandbox\\..*|bench\\..*|Checkout)")
                .check(CODE);
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(CODE).allMatch(type -> type.getPackage().isAnnotatedWith(NullMarked.class));
    }
}
