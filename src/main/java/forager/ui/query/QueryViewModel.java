package forager.ui.query;

import static java.util.Objects.requireNonNull;

import forager.app.QueryHistory;
import forager.core.data.RowSource;
import forager.core.home.Home;
import forager.core.job.BadRequest;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.core.sql.Redaction;
import forager.core.sql.Script;
import forager.core.sql.ScriptFailure;
import forager.core.sql.ScriptRun;
import forager.core.sql.SourcePosition;
import forager.core.sql.SqlStatement;
import forager.core.sql.StatementKind;
import forager.core.sql.TableName;
import forager.core.sql.Variables;
import forager.engine.Capability;
import forager.engine.Session;
import forager.engine.UserSession;
import forager.feature.editor.Completer;
import forager.present.results.ResultStore;
import forager.ui.common.AsyncState;
import forager.ui.common.ConnectionContext;
import forager.ui.common.JobKind;
import forager.ui.common.Scope;
import forager.ui.export.ExportViewModel;
import forager.ui.export.Exportable;
import forager.ui.result.ResultFetcher;
import forager.ui.result.StatementResult;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.StringJoiner;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.IntStream;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** One tab of the editor. Its session lasts from one run to the next, and no other tab shares it. */
public final class QueryViewModel {
    private static final int KEPT_RESULTS = 10;

    /** A part of the text, by its offsets. */
    record TextRange(int from, int to) {}

    private enum Mode {
        RUN,
        EXPLAIN
    }

    public final DocumentViewModel document;
    final ExportViewModel export;
    final QueryHistory history;
    final StringProperty limit = new SimpleStringProperty("1,000,000");
    final ObservableList<StatementResult> results = FXCollections.observableArrayList();
    /** Its value is a plan, if one was asked for. */
    final AsyncState<Optional<String>> run;

    final ObjectProperty<Optional<SourcePosition>> fault = new SimpleObjectProperty<>(Optional.empty());
    final AsyncState<Completer.Suggestions> completions;
    final BooleanBinding busy;
    /** Whether the results are in view. A plan, or a run that was refused, is shown in their place. */
    final BooleanProperty resultsInFront = new SimpleBooleanProperty();

    private final UserSession userSession;
    private final Completer completer;

    private volatile Optional<String> database = Optional.empty();
    private Runnable again = () -> {};
    private final Scope scope;
    private final ConnectionContext connection;
    private final Home home;

    public QueryViewModel(
            Scope scope,
            ConnectionContext connection,
            Home home,
            QueryHistory history,
            DocumentViewModel document,
            ExportViewModel export) {
        this.scope = scope;
        this.connection = connection;
        this.home = home;

        this.document = document;
        this.export = export;
        this.history = history;
        this.run = scope.state(JobKind.MAJOR);
        this.completions = scope.state(JobKind.MINOR);
        this.busy = run.running().or(export.job.running());
        this.userSession = connection.warehouse().userSession();
        this.completer = new Completer(connection.warehouse());
        scope.own(connection.revision().subscribe((before, now) -> completer.forget()));
        document.text.subscribe((before, now) -> fault.set(Optional.empty()));
        scope.onClose(() -> scope.whenIdle(() -> {
            forget(List.copyOf(results));
            scope.inBackground("Closing the session", userSession::close);
        }));
    }

    public ObservableValue<String> tabTitle() {
        return document.title.concat(Bindings.when(document.unsaved).then(" •").otherwise(""));
    }

    public boolean hasUnsavedWork() {
        return document.unsaved.get() || busy.get();
    }

    /** For when the user closes the tab: the draft is deleted, and an export stops. */
    public void discard() {
        document.discard();
        export.job.cancel();
    }

    private void forget(List<StatementResult> old) {
        results.removeAll(old);
        old.forEach(result -> result.release(scope));
    }

    /** The selection, or with none, the statement at the caret. */
    TextRange range(int selectionStart, int selectionEnd) {
        return selectionStart < selectionEnd
                ? new TextRange(selectionStart, selectionEnd)
                : Script.statementAt(document.text.get(), connection.warehouse().dialect(), selectionStart)
                        .map(statement -> new TextRange(statement.offset(), statement.end()))
                        .orElse(new TextRange(0, 0));
    }

    TextRange everything() {
        return new TextRange(0, document.text.get().length());
    }

    /** Runs nothing if the text has been edited since. */
    void runAgain() {
        again.run();
    }

    void run(TextRange range) {
        start(range, Mode.RUN);
    }

    void explain(TextRange range) {
        start(range, Mode.EXPLAIN);
    }

    private void start(TextRange range, Mode mode) {
        if (busy.get()) {
            return;
        }
        ScriptRun.Source source = document.source();
        Variables variables = new Variables(document.values(), name -> "Fill in its field above the results.");
        String typedLimit = limit.get();
        again = () -> {
            if (source.equals(document.source())) {
                start(range, mode);
            } else {
                run.reset();
            }
        };
        resultsInFront.set(false);
        fault.set(Optional.empty());
        run.start((mode == Mode.EXPLAIN ? "Explain on " : "Query on ") + connection.title(), progress -> {
            try {
                ScriptRun script = ScriptRun.prepare(
                        source, range.from(), range.to(), connection.warehouse().dialect(), variables);
                if (script.statements().stream().anyMatch(sql -> sql.contains(Redaction.REMOVED))) {
                    throw new BadRequest(
                            "What looked like a secret was left out when this text was stored. Type it again in place of "
                                    + Redaction.REMOVED + ".");
                }
                if (mode == Mode.EXPLAIN) {
                    return Optional.of(plan(script, progress));
                }
                runAndRecord(
                        source.text().substring(range.from(), range.to()), script, parseLimit(typedLimit), progress);
                return Optional.empty();
            } catch (ScriptFailure e) {
                scope.publish(() -> {
                    fault.set(source.equals(document.source()) ? Optional.of(e.place()) : Optional.empty());
                    e.undefinedVariable().ifPresent(document::addVariable);
                });
                throw e;
            }
        });
    }

    private static int parseLimit(String typed) {
        String digits = typed.replaceAll("[, _]", "");
        if (!digits.matches("[1-9]\\d{0,7}") || Integer.parseInt(digits) > ResultStore.MAX_ROWS) {
            throw new BadRequest("The row limit must be from 1 to " + Quantities.exact(ResultStore.MAX_ROWS)
                    + ". An export has no limit.");
        }
        return Integer.parseInt(digits);
    }

    private String plan(ScriptRun script, Progress progress) throws IOException {
        StringJoiner plan = new StringJoiner("\n");
        try (Session session = userSession.open(progress)) {
            script.explaining().run(session, progress, (sql, number) -> {
                session.query(sql)
                        .rows()
                        .forEach(row -> plan.add(row.text(row.values().size() - 1)));
                follow(sql, session);
            });
        }
        return plan.toString();
    }

    private void follow(String sql, Session session) {
        if (SqlStatement.of(sql, session.dialect()).changesDatabase()) {
            database = Optional.of(session.catalog().currentDatabase());
        }
    }

    private void runAndRecord(String text, ScriptRun script, int rowLimit, Progress progress) throws IOException {
        long started = System.currentTimeMillis();
        String outcome = "Failed";
        try {
            outcome = execute(script, rowLimit, progress);
        } catch (CancellationException e) {
            outcome = "Cancelled";
            throw e;
        } finally {
            QueryHistory.Entry entry = new QueryHistory.Entry(
                    connection.title(), text, started, System.currentTimeMillis() - started, outcome);
            try {
                history.add(entry);
            } catch (Failure e) {
                scope.warn("The history could not be saved. " + e.getMessage());
            }
        }
    }

    /** Returns the outcome in a word or two. */
    private String execute(ScriptRun script, int rowLimit, Progress progress) throws IOException {
        List<SqlStatement> statements = script.statements().stream()
                .map(sql -> SqlStatement.of(sql, connection.warehouse().dialect()))
                .toList();
        List<StatementKind> kinds = statements.stream().map(SqlStatement::kind).toList();
        boolean losesTemporary = !connection.warehouse().can(Capability.LASTING_SESSIONS)
                && statements.stream().anyMatch(SqlStatement::createsTemporary);
        int lastChange = losesTemporary
                ? kinds.size()
                : IntStream.range(0, kinds.size())
                        .filter(i -> kinds.get(i) != StatementKind.READ)
                        .max()
                        .orElse(-1);
        AtomicReference<String> outcome = new AtomicReference<>("Done");
        try (Session session = userSession.open(progress)) {
            script.run(session, progress, (sql, number) -> {
                if (number == 1) {
                    scope.publish(() -> {
                        forget(List.copyOf(results));
                        resultsInFront.set(true);
                    });
                }
                if (database.isEmpty()) {
                    database = Optional.of(session.catalog().currentDatabase());
                }

                String current = database.orElseThrow();
                boolean repeatable = number > lastChange + 1;
                Function<ResultStore, StatementResult> resultFor = store -> {
                    boolean hasSecret = !progress.secrets().find(sql).isEmpty();
                    BooleanProperty fetching = new SimpleBooleanProperty(true);
                    return new StatementResult(
                            "Statement " + number, sql, current, repeatable, hasSecret, store, fetching);
                };
                new ResultFetcher(scope, home, rowLimit, resultFor, this::keep)
                        .run(session, sql)
                        .ifPresent(result ->
                                outcome.set(Quantities.count(result.store().size(), "row")));
                follow(sql, session);
            });
        } finally {
            if (kinds.contains(StatementKind.WRITE)) {
                scope.publish(connection::tablesChanged);
            }
        }
        return requireNonNull(outcome.get());
    }

    private void keep(StatementResult result) {
        results.add(result);
        if (results.size() > KEPT_RESULTS) {
            forget(List.of(results.get(0)));
        }
    }

    /** A result that was fetched whole is saved as it is. One that was cut off is queried again. */
    Exportable exportable(StatementResult result) {
        ResultStore store = result.store();
        TableName name = new TableName("kept", "result");
        if (store.isCutOff()) {
            String caveat = "This result was cut off, so its statement runs again.";
            return new Exportable.Streamed(
                    name, Optional.empty(), OptionalLong.empty(), caveat, progress -> queryAgain(result, progress));
        }
        Function<Progress, RowSource> rows = progress -> store.source(store.columns(), progress);
        return new Exportable.Streamed(name, Optional.empty(), OptionalLong.of(store.size()), "", rows);
    }

    private RowSource queryAgain(StatementResult result, Progress progress) {
        if (!result.repeatable()) {
            throw new Failure(
                    "This result was cut off, and its statement, or one after it, changes things, so Forager does not run it again."
                            + " Run the query by itself, or with a higher row limit.");
        }
        return sink -> {
            try (Session session = userSession.open(progress)) {
                String current = session.catalog().currentDatabase();
                if (!current.equals(result.database())) {
                    throw new Failure("This result was cut off, and its tab has gone from the database "
                            + result.database() + " to " + current + " since. Run the query again.");
                }
                session.run(result.sql(), sink);
            }
        };
    }

    void complete(int caret) {
        String text = document.text.get();
        completions.start("Completing", progress -> completer.at(text, caret, database, progress));
    }
}
