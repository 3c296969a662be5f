package forager.ui.query;

import static org.assertj.core.api.Assertions.assertThat;

import forager.app.Drafts;
import forager.ui.WindowlessTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class DocumentViewModelTest extends WindowlessTest {
    private final DocumentViewModel model = new DocumentViewModel(
            scope,
            dialogs,
            workbench.local(),
            workbench.drafts(),
            Drafts.Draft.of("local", "Query 1", "", Optional.empty()));

    @Test
    void theTextIsStoredAsItIsTypedUntilItIsDiscarded() {
        model.text.set("SELECT ${hivevar:n}");
        assertThat(model.variables).containsExactly("hivevar:n");
        assertThat(model.unsaved.get()).isTrue();
        assertThat(rig.drafts()).containsExactly("SELECT ${hivevar:n}");
        model.discard();
        assertThat(rig.drafts()).isEmpty();
    }

    @Test
    void aFileThatAnotherProgramChangedIsReplacedOnlyWithConsent() throws IOException {
        model.text.set("SELECT 1");
        model.save();
        assertThat(model.title.get()).isEqualTo("Query 1.hql");
        assertThat(model.unsaved.get()).isFalse();
        Path file = rig.write("Query 1.hql", "SELECT 2");
        model.text.set("SELECT 3");
        model.reload("SELECT 2");
        dialogs.agrees = false;
        model.save();
        assertThat(file).hasContent("SELECT 2");
        dialogs.agrees = true;
        model.save();
        assertThat(file).hasContent("SELECT 3");
    }
}
