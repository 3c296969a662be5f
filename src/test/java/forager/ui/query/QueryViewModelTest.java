package forager.ui.query;

import static org.assertj.core.api.Assertions.assertThat;

import forager.app.Drafts;
import forager.app.QueryHistory;
import forager.core.data.Result;
import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.present.results.ResultStore;
import forager.ui.WindowlessTest;
import forager.ui.export.Exportable;
import java.io.IOException;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class QueryViewModelTest extends WindowlessTest {
    private final DocumentViewModel document = new DocumentViewModel(
            scope,
            dialogs,
            workbench.local(),
            workbench.drafts(),
            Drafts.Draft.of("local", "Query 1", "", Optional.empty()));
    private final QueryViewModel model =
            new QueryViewModel(scope, connection, home, workbench.history(), document, export());

    private void run(String script) {
        document.text.set(script);
        model.run(model.everything());
    }

    @Test
    void eachResultIsKeptUntilTheNextRunOrTheTabCloses() {
        run("CREATE TABLE t AS FROM range(3); FROM t");
        assertThat(connection.revision().get()).isOne();
        assertThat(workbench.history().search("range"))
                .extracting(QueryHistory.Entry::outcome)
                .containsExactly("3 rows");
        ResultStore first = model.results.get(model.results.size() - 1).store();
        assertThat(isReleased(first)).isFalse();
        run("SELECT 1");
        assertThat(isReleased(first)).isTrue();
        ResultStore second = model.results.get(0).store();
        scope.close();
        assertThat(isReleased(second)).isTrue();
        assertThat(rig.drafts()).as("only the user's closing deletes the draft").hasSize(1);
    }

    @Test
    void aFaultIsMarkedUntilTheTextChanges() {
        run("SELECT 1;\nSELECT missing");
        assertThat(problemOf(model.run)).contains("missing");
        assertThat(model.fault.get().orElseThrow().line()).isEqualTo(2);
        document.text.set("SELECT 2");
        assertThat(model.fault.get()).isEmpty();
        model.runAgain();
        assertThat(model.run.isIdle()).isTrue();
        cancel(model.run, () -> run("SELECT 3"));
    }

    @Test
    void anExportOfACutOffResultHasEveryRow() throws IOException {
        model.limit.set("2");
        run("FROM range(5)");
        Exportable.Streamed whole = (Exportable.Streamed) model.exportable(model.results.get(0));
        assertThat(whole.caveat()).contains("runs again");
        Result.Collector rows = new Result.Collector(100);
        whole.rows().apply(new Progress()).sendTo(rows);
        assertThat(rows.result().rows()).hasSize(5);
    }

    @Test
    void explainingWritesNothing() {
        sales();
        document.text.set("DELETE FROM shop.sales");
        model.explain(model.range(0, 0));
        assertThat(valueOf(model.run).orElseThrow()).contains("DELETE");
        assertThat(rig.rowsOf(new TableName("shop", "sales"))).hasSize(100);
    }
}
