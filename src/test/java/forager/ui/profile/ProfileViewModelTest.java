package forager.ui.profile;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.sql.TableName;
import forager.feature.profile.ColumnProfile;
import forager.ui.WindowlessTest;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProfileViewModelTest extends WindowlessTest {
    private final TableName sales = sales();
    private final ProfileViewModel model = new ProfileViewModel(
            scope,
            connection,
            this::fragments,
            rig.inSession(session -> session.catalog().get(sales)),
            List.of());

    @Test
    void nothingIsScannedUntilItIsAskedFor() {
        assertThat(jobs.entries()).isEmpty();
        cancel(model.profile, model::runProfile);
        model.runProfile();
        assertThat(valueOf(model.profile).columns())
                .extracting(ColumnProfile::rows)
                .containsExactly(100L, 100L, 100L, 100L);
    }
}
