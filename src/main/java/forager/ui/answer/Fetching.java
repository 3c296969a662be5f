package forager.ui.answer;

import static java.util.Objects.requireNonNull;

import forager.results.ResultStore;
import forager.ui.common.Desk;
import forager.warehouse.Column;
import forager.warehouse.Row;
import forager.warehouse.RowSink;
import forager.warehouse.Session;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills an {@link Answer}, which the window is given as soon as the first rows arrive. */
public final class Fetching implements RowSink {
    private final Desk desk;
    private final int rowLimit;
    private final Function<ResultStore, Answer> answerFor;
    private final Consumer<Answer> show;
    private volatile @Nullable Answer answer;

    /** @param show runs on the JavaFX thread */
    public Fetching(Desk desk, int rowLimit, Function<ResultStore, Answer> answerFor, Consumer<Answer> show) {
        this.desk = desk;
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
            Answer started = answer;
            if (started != null) {
                started.store().finish(whole);
                desk.jobs().publish(() -> started.fetching().set(false));
            }
        }
        return Stream.ofNullable(answer)
                .mapToInt(started -> started.store().size())
                .findFirst();
    }

    @Override
    public void start(List<Column> columns) throws IOException {
        ResultStore store = new ResultStore(desk.workbench().home(), rowLimit);
        store.start(columns);
        Answer started = answerFor.apply(store);
        answer = started;
        desk.jobs().publish(() -> show.accept(started));
    }

    @Override
    public boolean accept(Row row) {
        return requireNonNull(answer).store().accept(row);
    }
}
