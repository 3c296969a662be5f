package forager;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import forager.core.sql.SqlDialect;
import forager.core.sql.SqlRunner;
import forager.engine.Dialects;
import forager.engine.Warehouse;
import forager.engine.duckdb.LocalWarehouse;
import forager.store.ObjectStore;
import forager.tables.TablePublisher;
import forager.testing.MainClasses;
import forager.testing.Rig;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final List<String> LAYERS =
            List.of("ui|cli", "app", "feature", "present", "tables", "files", "engine", "store", "core");
    private static final String ABOVE_THE_SEAMS = "forager.[ui|cli|feature|present|tables|files]..";
    private static final JavaClasses CODE = MainClasses.CODE;

    @Test
    void importsPointOnlyDownwards() {
        List<String> above = new ArrayList<>(List.of("forager", "forager.sandbox..", "forager.bench.."));
        for (String layer : LAYERS) {
            String packages = layer.contains("|") ? "forager.[" + layer + "].." : "forager." + layer + "..";
            noClasses()
                    .that()
                    .resideInAPackage(packages)
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(above.toArray(String[]::new))
                    .check(CODE);
            above.add(packages);
        }
        classes().should().resideInAnyPackage(above.toArray(String[]::new)).check(CODE);
    }

    @Test
    void onlyTheWiringKnowsWhichEngineOrStoreItHas() {
        noClasses()
                .that()
                .resideInAPackage(ABOVE_THE_SEAMS)
                .should()
                .dependOnClassesThat(resideInAnyPackage(
                                "forager.engine.[hive|spark|generic|metastore]..", "forager.store.[azure|s3]..")
                        .or(type(LocalWarehouse.class)))
                .check(CODE);
        noClasses()
                .that()
                .resideInAPackage("forager.engine.hs2..")
                .should()
                .dependOnClassesThat(resideInAPackage("forager.engine.[hive|spark|generic|metastore]..")
                        .or(type(Dialects.class)))
                .check(CODE);
    }

    @Test
    void featuresAndFrontEndsNeverAskWhichEngineItIs() {
        noClasses()
                .that()
                .resideInAPackage(ABOVE_THE_SEAMS)
                .and()
                .resideOutsideOfPackage("forager.feature.pack")
                .should()
                .callMethod(SqlDialect.class, "packName")
                .check(CODE);
        assertThat(CODE.that(resideInAPackage(ABOVE_THE_SEAMS)))
                .flatMap(JavaClass::getInstanceofChecks)
                .noneMatch(check -> Stream.of(Warehouse.class, SqlRunner.class, SqlDialect.class, ObjectStore.class)
                        .anyMatch(check.getRawType()::isAssignableTo));
        // Bytecode does not show what is compared.
        assertThat(linesMatching(
                        "",
                        "([=!]= |equals\\()(Dialects\\.)?(HIVE|DUCKDB)\\b(?!\\.)|\\b(HIVE|DUCKDB)( [=!]=|\\.equals)"))
                .isEmpty();
    }

    @Test
    void onlyThePublisherReplacesATable() {
        noClasses()
                .that()
                .doNotHaveFullyQualifiedName(TablePublisher.class.getName())
                .should()
                .callMethodWhere(target(name("replaceTable")))
                .check(CODE);
    }

    @Test
    void onlyAnAdapterLooksAtTheWordingOfAMessage() {
        assertThat(linesMatching(
                        "engine|store",
                        "(getMessage|details|reason|step)\\(\\)\\s*\\.(contains|startsWith|endsWith|matches)\\("))
                .isEmpty();
    }

    @Test
    void onlyTheCommandLineNamesItsOptionsInAMessage() {
        assertThat(linesMatching("cli|bench|sandbox", "\"[^\"\n]*(\\(--|with --)[a-z\"]"))
                .isEmpty();
    }

    @Test
    void noTwoTopLevelTypesShareAName() {
        assertThat(CODE.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    /** @param exempt the layers that are not searched */
    private static List<String> linesMatching(String exempt, String pattern) {
        Path root = Path.of("src/main/java/forager");
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(Files::isRegularFile)
                    .filter(file -> !root.relativize(file).getName(0).toString().matches(exempt))
                    .flatMap(file -> Pattern.compile(pattern)
                            .matcher(Rig.read(file))
                            .results()
                            .map(found -> file.getFileName() + ": " + found.group()))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("forager.(**)").should().beFreeOfCycles().check(CODE);
    }

    @ParameterizedTest
    @CsvSource({
        "javafx.., forager.[ui|bench]..",
        "org.apache.hive.., forager.engine.hs2..",
        "org.duckdb.., forager.engine.duckdb..",
        "java.sql.., forager.engine..",
        "com.azure.., forager.store.azure..",
        "software.amazon.., forager.store.s3..",
        "org.apache.poi.., forager.files..",
        "ml.dmlc.., forager.feature.learn..",
        "com.github.javakeyring.., forager.core.home.."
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
