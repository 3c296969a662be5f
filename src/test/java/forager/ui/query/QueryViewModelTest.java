package forager.ui.query;

import static org.assertj.core.api.Assertions.assertThat;

import forager.app.Drafts;
import forager.app.QueryHistory;
import forager.core.data.Result;
import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.feature.editor.Completer;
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
            workbench.savedQueries(),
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
        ResultStore first = model.results.chosen.get().orElseThrow().result.store();
        assertThat(isReleased(first)).isFalse();
        run("SELECT 1");
        assertThat(isReleased(first)).isTrue();
        ResultStore second = model.results.all.get(0).result.store();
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
        Exportable.Streamed whole = (Exportable.Streamed) model.exportable(model.results.all.get(0));
        assertThat(whole.caveat()).contains("runs again");
        Result.Collector rows = new Result.Collector(100);
        whole.rows().apply(new Progress()).sendTo(rows);
        assertThat(rows.result().rows()).hasSize(5);
    }

    @Test
    void theDatabaseFollowsAUseAndThePickerAndGuidesCompletion() {
        sales();
        run("SELECT 1");
        assertThat(document.database.get()).isEqualTo("main");
        run("USE shop; FROM sales; SELECT 1");
        assertThat(document.database.get()).isEqualTo("shop");
        assertThat(model.results.all).extracting(ResultTab::title).containsExactly("2. sales", "3. Result");
        document.database.set("main");
        run("FROM sales");
        assertThat(valueOf(model.correction).orElseThrow().meant()).isEqualTo("shop.sales");
        model.correct();
        assertThat(document.text.get()).isEqualTo("FROM shop.sales");
        assertThat(model.correction.isIdle()).isTrue();

        document.database.set("shop");
        document.text.set("FROM sa");
        model.complete(7);
        assertThat(valueOf(model.completions).all())
                .extracting(Completer.Suggestion::text)
                .containsExactly("sales");
    }

    @Test
    void nothingRunsElsewhereWhenTheTabsDatabaseHasGone() {
        document.database.set("gone");
        run("CREATE TABLE t (n INT)");
        assertThat(problemOf(model.run)).contains("gone, does not exist, so nothing was run", "now in main");
        assertThat(document.database.get()).isEqualTo("main");
        run("FROM t");
        assertThat(problemOf(model.run)).contains("There is no table t");
    }

    @Test
    void aPinnedResultIsExportedAsItWasFetched() {
        model.limit.set("2");
        run("FROM range(5)");
        model.results.togglePin();
        run("SELECT 1");
        assertThat(((Exportable.Streamed) model.exportable(model.results.all.get(0))).caveat())
                .contains("Only its 2 fetched rows");
    }

    @Test
    void explainingWritesNothing() {
        sales();
        document.text.set("DELETE FROM shop.sales");
        model.explain(model.range(0, 0));
        assertThat(valueOf(model.run).get(0).text()).contains("DELETE");
        assertThat(rig.rowsOf(new TableName("shop", "sales"))).hasSize(100);
    }
}
