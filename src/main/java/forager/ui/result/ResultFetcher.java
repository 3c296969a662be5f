package forager.ui.result;

import static java.util.Objects.requireNonNull;

import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.data.RowSink;
import forager.engine.Session;
import forager.present.results.ResultStore;
import forager.ui.common.AppContext;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills an {@link StatementResult}, which the window is given as soon as the first rows arrive. */
public final class ResultFetcher implements RowSink {
    private final AppContext app;
    private final int rowLimit;
    private final Function<ResultStore, StatementResult> answerFor;
    private final Consumer<StatementResult> show;
    private volatile @Nullable StatementResult answer;

    /** @param show runs on the JavaFX thread */
    public ResultFetcher(
            AppContext app,
            int rowLimit,
            Function<ResultStore, StatementResult> answerFor,
            Consumer<StatementResult> show) {
        this.app = app;
        this.rowLimit = rowLimit;
        this.answerFor = answerFor;
        this.show = show;
    }

    /** Returns the number of rows, unless the statement has no result. Those that came before a failure or a cancel are kept. */
    public OptionalInt run(Session session, String sql) {
        boolean whole = false;
        try {
            session.run(sql, this);
            whole = true;
        } finally {
            StatementResult started = answer;
            if (started != null) {
                started.store().finish(whole);
                app.jobs().publish(() -> started.fetching().set(false));
            }
        }
        return Stream.ofNullable(answer)
                .mapToInt(started -> started.store().size())
                .findFirst();
    }

    @Override
    public void start(List<Column> columns) throws IOException {
        ResultStore store = new ResultStore(app.workbench().home(), rowLimit);
        store.start(columns);
        StatementResult started = answerFor.apply(store);
        answer = started;
        app.jobs().publish(() -> show.accept(started));
    }

    @Override
    public boolean accept(Row row) {
        return requireNonNull(answer).store().accept(row);
    }
}
