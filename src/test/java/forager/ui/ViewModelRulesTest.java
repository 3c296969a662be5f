package forager.ui;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import forager.app.Workbench;
import forager.core.job.Job;
import forager.core.job.Work;
import forager.testing.MainClasses;
import forager.ui.common.AppContext;
import forager.ui.common.Jobs;
import forager.ui.common.Navigator;
import forager.ui.common.ViewContext;
import java.nio.file.Path;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;

class ViewModelRulesTest {
    private static final JavaClasses CODE = MainClasses.CODE;

    /** Nor do the classes that they share, so there is no way round. */
    @Test
    void viewModelsAreGivenWhatTheyUseAndCannotReachTheWorkbench() {
        noClasses()
                .that()
                .haveNameMatching(
                        ".*(ViewModel|\\.ConnectionContext|\\.Scope|\\.ObservableSettings|\\.StorageChoice|\\.PipelineChoices)(\\$.*)?")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Workbench.class, AppContext.class, ViewContext.class, Navigator.class)
                .check(CODE);
    }

    @Test
    void everyViewModelHasATest() {
        assertThat(CODE.stream().map(JavaClass::getName).filter(name -> name.endsWith("ViewModel")))
                .isNotEmpty()
                .allSatisfy(name -> assertThat(Path.of("src/test/java", name.replace('.', '/') + "Test.java"))
                        .exists());
    }

    @Test
    void onlyAScopeStartsAJob() {
        noClasses()
                .that()
                .resideInAPackage("forager.ui..")
                .and()
                .doNotBelongToAnyOf(Jobs.class)
                .should()
                .callMethod(Job.class, "start", String.class, Executor.class, Work.class)
                .check(CODE);
    }
}
