package forager.ui.query;

import static java.util.Objects.requireNonNull;

import forager.app.Drafts;
import forager.app.QueryHistory;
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
import forager.core.sql.Variables;
import forager.engine.Capability;
import forager.engine.Session;
import forager.engine.UserSession;
import forager.feature.editor.Completer;
import forager.present.results.ResultStore;
import forager.ui.common.AppContext;
import forager.ui.common.AsyncState;
import forager.ui.common.ConnectionContext;
import forager.ui.common.Navigator;
import forager.ui.export.ExportViewModel;
import forager.ui.export.Exportable;
import forager.ui.result.ResultExport;
import forager.ui.result.ResultFetcher;
import forager.ui.result.StatementResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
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
import javafx.util.Subscription;

/** One tab of the editor. Its session lasts from one run to the next, and no other tab shares it. */
public final class QueryViewModel {
    private static final int KEPT_ANSWERS = 10;

    /** A stretch of the text. */
    record Stretch(int from, int to) {}

    final ConnectionContext site;
    final DocumentViewModel document;
    final ExportViewModel export;
    final StringProperty limit = new SimpleStringProperty("1,000,000");
    final ObservableList<StatementResult> answers = FXCollections.observableArrayList();
    /** Its value is a plan, if one was asked for. */
    final AsyncState<Optional<String>> run;

    final ObjectProperty<Optional<SourcePosition>> fault = new SimpleObjectProperty<>(Optional.empty());
    final AsyncState<Completer.Suggestions> completions;
    final BooleanBinding busy;
    /** Whether the answers are those to show. They are not after a plan, or a run that was refused. */
    final BooleanProperty answersInFront = new SimpleBooleanProperty();

    private final AppContext app;
    private final UserSession userSession;
    private final Completer completer;
    private final Subscription following;
    private volatile Optional<String> database = Optional.empty();
    private Runnable again = () -> {};
    private boolean closed;

    public QueryViewModel(ConnectionContext site, Drafts.Draft draft, Navigator navigator) {
        this.site = site;
        this.app = site.app();
        this.document = new DocumentViewModel(site, draft);
        this.export = new ExportViewModel(app, navigator::localTablesChanged);
        this.run = AsyncState.major(app.jobs());
        this.completions = AsyncState.minor(app.jobs());
        this.busy = run.running().or(export.job().running());
        this.userSession = site.warehouse().userSession();
        this.completer = new Completer(site.warehouse());
        this.following = site.revision().subscribe((before, now) -> completer.forget());
        document.text.subscribe((before, now) -> fault.set(Optional.empty()));
        busy.subscribe((before, now) -> releaseIfClosed());
    }

    public ObservableValue<String> tabTitle() {
        return document.title.concat(Bindings.when(document.unsaved).then(" •").otherwise(""));
    }

    public boolean hasUnsavedWork() {
        return document.unsaved.get() || busy.get();
    }

    public boolean isOf(Path script) {
        return document.isOf(script);
    }

    /** Shows what the tab's file now holds, unless that would lose edits. */
    public void fileReads(String text) {
        document.fileReads(text);
    }

    /** For good: the draft goes too. */
    void close() {
        document.discard();
        run.cancel();
        export.job().cancel();
        retire();
    }

    /** Frees the session and the results, once what is running has ended. */
    public void retire() {
        closed = true;
        following.unsubscribe();
        releaseIfClosed();
    }

    private void releaseIfClosed() {
        if (closed && !busy.get()) {
            forget(List.copyOf(answers));
            app.inBackground("Closing the session", userSession::close);
        }
    }

    private void forget(List<StatementResult> old) {
        answers.removeAll(old);
        StatementResult.release(app, old);
    }

    /** The selection, or with none, the statement at the caret. */
    Stretch stretch(int selectionStart, int selectionEnd) {
        return selectionStart < selectionEnd
                ? new Stretch(selectionStart, selectionEnd)
                : Script.statementAt(document.text.get(), site.warehouse().dialect(), selectionStart)
                        .map(statement -> new Stretch(statement.offset(), statement.end()))
                        .orElse(new Stretch(0, 0));
    }

    Stretch everything() {
        return new Stretch(0, document.text.get().length());
    }

    /** If the text has been edited since, it is the user's to choose what runs. */
    void runAgain() {
        again.run();
    }

    void run(Stretch stretch, boolean explain) {
        if (busy.get()) {
            return;
        }
        ScriptRun.Source source = document.source();
        Variables variables = new Variables(document.values(), name -> "Fill in its field above the results.");
        String typedLimit = limit.get();
        again = () -> {
            if (source.equals(document.source())) {
                run(stretch, explain);
            } else {
                run.show(new AsyncState.Idle<>());
            }
        };
        answersInFront.set(false);
        fault.set(Optional.empty());
        run.start((explain ? "Explain on " : "Query on ") + site.title(), progress -> {
            try {
                ScriptRun script = ScriptRun.prepare(
                        source, stretch.from(), stretch.to(), site.warehouse().dialect(), variables);
                if (script.statements().stream().anyMatch(sql -> sql.contains(Redaction.REMOVED))) {
                    throw new BadRequest(
                            "What looked like a secret was left out when this text was stored. Type it again in place of "
                                    + Redaction.REMOVED + ".");
                }
                return explain
                        ? Optional.of(explain(script, progress))
                        : recorded(
                                source.text().substring(stretch.from(), stretch.to()),
                                script,
                                parseLimit(typedLimit),
                                progress);
            } catch (ScriptFailure e) {
                app.jobs().publish(() -> {
                    fault.set(Optional.of(e.place()).filter(place -> source.equals(document.source())));
                    e.undefinedVariable().ifPresent(document::want);
                });
                throw e;
            }
        });
    }

    private static int parseLimit(String typed) {
        String digits = typed.replaceAll("[, _]", "");
        if (!digits.matches("[1-9]\\d{0,7}") || Integer.parseInt(digits) > ResultStore.MOST_ROWS) {
            throw new BadRequest("The row limit must be from 1 to " + Quantities.exact(ResultStore.MOST_ROWS)
                    + ". An export has no limit.");
        }
        return Integer.parseInt(digits);
    }

    private String explain(ScriptRun script, Progress progress) throws IOException {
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

    private Optional<String> recorded(String text, ScriptRun script, int rowLimit, Progress progress)
            throws IOException {
        long started = System.currentTimeMillis();
        String outcome = "Failed";
        try {
            outcome = execute(script, rowLimit, progress);
            return Optional.empty();
        } catch (CancellationException e) {
            outcome = "Cancelled";
            throw e;
        } finally {
            QueryHistory.Entry entry =
                    new QueryHistory.Entry(site.title(), text, started, System.currentTimeMillis() - started, outcome);
            try {
                app.workbench().history().add(entry);
            } catch (Failure e) {
                app.warn("The history could not be saved. " + e.getMessage());
            }
        }
    }

    /** Returns the outcome in a word or two. */
    private String execute(ScriptRun script, int rowLimit, Progress progress) throws IOException {
        List<SqlStatement> statements = script.statements().stream()
                .map(sql -> SqlStatement.of(sql, site.warehouse().dialect()))
                .toList();
        List<StatementKind> effects =
                statements.stream().map(SqlStatement::kind).toList();
        boolean losesTemporary = !site.warehouse().can(Capability.LASTING_SESSIONS)
                && statements.stream().anyMatch(SqlStatement::createsTemporary);
        int lastChange = losesTemporary
                ? effects.size()
                : IntStream.range(0, effects.size())
                        .filter(i -> effects.get(i) != StatementKind.READ)
                        .max()
                        .orElse(-1);
        AtomicReference<String> outcome = new AtomicReference<>("Done");
        try (Session session = userSession.open(progress)) {
            script.run(session, progress, (sql, number) -> {
                if (number == 1) {
                    app.jobs().publish(() -> {
                        forget(List.copyOf(answers));
                        answersInFront.set(true);
                    });
                }
                if (database.isEmpty()) {
                    database = Optional.of(session.catalog().currentDatabase());
                }

                String current = database.orElseThrow();
                new ResultFetcher(
                                app,
                                rowLimit,
                                store -> new StatementResult(
                                        "Statement " + number,
                                        sql,
                                        current,
                                        number > lastChange + 1,
                                        store,
                                        new SimpleBooleanProperty(true),
                                        !progress.secrets().find(sql).isEmpty()),
                                this::keep)
                        .run(session, sql)
                        .ifPresent(rows -> outcome.set(Quantities.count(rows, "row")));
                follow(sql, session);
            });
        } finally {
            if (effects.contains(StatementKind.WRITE)) {
                app.jobs().publish(site::tablesChanged);
            }
        }
        return requireNonNull(outcome.get());
    }

    private void keep(StatementResult answer) {
        answers.add(answer);
        if (answers.size() > KEPT_ANSWERS) {
            forget(List.of(answers.get(0)));
        }
    }

    Exportable exportable(StatementResult answer) {
        return new ResultExport(app.workbench(), userSession, answer);
    }

    void complete(int caret) {
        String text = document.text.get();
        completions.start("Completing", progress -> completer.at(text, caret, database, progress));
    }
}
