package forager.ui.result;

import static java.util.Objects.requireNonNull;

import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.data.RowSink;
import forager.core.home.Home;
import forager.engine.Session;
import forager.present.results.ResultStore;
import forager.ui.common.Scope;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Fills a {@link StatementResult}, which the window is given as soon as the first rows arrive. */
public final class ResultFetcher implements RowSink {
    private final int rowLimit;
    private final Function<ResultStore, StatementResult> resultFor;
    private final Consumer<StatementResult> show;
    private volatile @Nullable StatementResult result;
    private final Scope scope;
    private final Home home;

    /** @param show runs on the JavaFX thread */
    public ResultFetcher(
            Scope scope,
            Home home,
            int rowLimit,
            Function<ResultStore, StatementResult> resultFor,
            Consumer<StatementResult> show) {
        this.scope = scope;
        this.home = home;

        this.rowLimit = rowLimit;
        this.resultFor = resultFor;
        this.show = show;
    }

    /** Empty if the statement has no result. The rows that came before a failure or a cancel are kept. */
    public Optional<StatementResult> run(Session session, String sql) {
        boolean whole = false;
        try {
            session.run(sql, this);
            whole = true;
        } finally {
            StatementResult started = result;
            if (started != null) {
                started.store().finish(whole);
                scope.publish(() -> started.fetching().set(false));
            }
        }
        return Optional.ofNullable(result);
    }

    @Override
    public void start(List<Column> columns) throws IOException {
        ResultStore store = new ResultStore(home, rowLimit);
        store.start(columns);
        StatementResult started = resultFor.apply(store);
        result = started;
        scope.publish(() -> show.accept(started));
    }

    @Override
    public boolean accept(Row row) {
        return requireNonNull(result).store().accept(row);
    }
}
