package forager.ui.downsample;

import forager.core.data.Column;
import forager.core.job.BadRequest;
import forager.core.job.Consent;
import forager.core.sql.TableName;
import forager.engine.Capability;
import forager.engine.NotWritableException;
import forager.engine.Table;
import forager.feature.pack.Fragments;
import forager.feature.pack.Pack;
import forager.feature.pack.Packs;
import forager.feature.pack.Parameter;
import forager.feature.sample.Draw;
import forager.feature.sample.Sample;
import forager.feature.sample.SampleDesign;
import forager.feature.sample.SampleReport;
import forager.feature.sample.SampleStream;
import forager.feature.sample.Sampler;
import forager.ui.common.AsyncState;
import forager.ui.common.ConnectionContext;
import forager.ui.common.JobKind;
import forager.ui.common.Milestone;
import forager.ui.common.ParametersViewModel;
import forager.ui.common.Scope;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

public final class DownsampleViewModel {
    final BooleanProperty ofPack = new SimpleBooleanProperty();

    /** The table, as it is typed. */
    final StringProperty source = new SimpleStringProperty("");

    final ObservableList<Pack> packs;
    final ObjectProperty<Pack> pack = new SimpleObjectProperty<>();
    final ObjectProperty<ParametersViewModel> values = new SimpleObjectProperty<>();
    final StringProperty fraction = new SimpleStringProperty("1%");
    final StringProperty seed = new SimpleStringProperty("1");
    final StringProperty table = new SimpleStringProperty("");
    final StringProperty defaultTable = new SimpleStringProperty("");
    final StringProperty problem = new SimpleStringProperty("");
    /** Whether a cluster's sample goes straight to Local, which needs no right to write on the cluster. */
    final BooleanProperty onLocal = new SimpleBooleanProperty();

    final AsyncState<Drawn> sample;

    /** @param onLocal whether its table is on Local although this connection is a cluster's */
    record Drawn(SampleReport report, boolean onLocal) {}
    /** This field and those below are only for a table's sample. */
    final BooleanProperty bySize = new SimpleBooleanProperty();

    final StringProperty size = new SimpleStringProperty("10,000");
    final ObservableList<String> columns = FXCollections.observableArrayList();
    final ObservableList<String> keys = FXCollections.observableArrayList();
    /** The column of classes; empty for none. */
    final StringProperty classes = new SimpleStringProperty("");

    final BooleanProperty stratified = new SimpleBooleanProperty(true);
    private final Fragments fragments;
    private Scope valuesScope;
    private final ConnectionContext connection;
    private final Consent consent;
    private final SampleStream stream;
    private final AsyncState<Table> describing;

    public DownsampleViewModel(
            Scope scope,
            ConnectionContext connection,
            Consent consent,
            Packs all,
            Optional<TableName> chosen,
            SampleStream stream,
            Runnable localTablesChanged) {
        this.stream = stream;
        this.describing = scope.state(JobKind.MINOR);
        this.connection = connection;
        this.consent = consent;

        this.fragments = all.commonFragments();
        this.packs = FXCollections.observableArrayList(
                all.all().stream().filter(each -> each.sample().isPresent()).toList());
        this.sample = scope.state(JobKind.LASTING);
        this.valuesScope = scope.child();
        sample.whenDone(drawn -> {
            if (drawn.onLocal()) {
                localTablesChanged.run();
            } else {
                connection.tablesChanged();
            }
            connection.reach(Milestone.SAMPLE);
        });
        pack.subscribe((before, now) -> {
            valuesScope = valuesScope.renew();
            values.set(
                    new ParametersViewModel(valuesScope, now.sampleRecipe().signature(), connection.databaseOf(now)));
            values.get().of(Parameter.DATABASE).subscribe(typed -> suggestTable());
        });
        pack.set(packs.get(0));
        ofPack.subscribe((before, now) -> suggestTable());
        describing.whenDone(found -> columns.setAll(found.allColumns().stream()
                .filter(column -> column.kind() != Column.Kind.NESTED)
                .map(Column::name)
                .toList()));
        source.subscribe((before, now) -> {
            classes.set("");
            keys.clear();
            columns.clear();
            suggestTable();
            // A half-typed name is no error. Pressing Downsample explains what is wrong with one.
            sourceName()
                    .ifPresentOrElse(
                            name -> describing.start(
                                    "Describing " + name,
                                    connection.inSession(
                                            session -> session.catalog().get(name))),
                            describing::reset);
        });
        chosen.map(TableName::toString).ifPresent(source::set);
    }

    /** But for the keys and the classes, which are of columns that the table may no longer have. */
    void fillFrom(DownsampleViewModel other) {
        usePack(other.pack.get());
        Stream.<Function<DownsampleViewModel, BooleanProperty>>of(
                        form -> form.ofPack, form -> form.bySize, form -> form.onLocal)
                .forEach(field -> field.apply(this).set(field.apply(other).get()));
        Stream.<Function<DownsampleViewModel, StringProperty>>of(
                        form -> form.source,
                        form -> form.fraction,
                        form -> form.size,
                        form -> form.seed,
                        form -> form.table)
                .forEach(field -> field.apply(this).set(field.apply(other).get()));
    }

    public void usePack(Pack wanted) {
        packs.stream().filter(each -> each.name().equals(wanted.name())).forEach(pack::set);
        ofPack.set(true);
    }

    /** Any name that a table can have, also one that Forager would not give it. */
    private Optional<TableName> sourceName() {
        String[] parts = source.get().strip().split("\\.", 2);
        return parts.length == 2 && !parts[0].isEmpty() && !parts[1].isEmpty()
                ? Optional.of(new TableName(parts[0], parts[1]))
                : Optional.empty();
    }

    private void suggestTable() {
        Sampler sampler = new Sampler(connection.warehouse());
        String database = values.get().of(Parameter.DATABASE).get();
        if (!ofPack.get()) {
            defaultTable.set(sourceName()
                    .map(name -> sampler.defaultTable(name).toString())
                    .orElse("DATABASE.TABLE"));
        } else {
            defaultTable.set(
                    database.matches("\\w+")
                            ? sampler.defaultTable(pack.get(), database).toString()
                            : database + "." + pack.get().sampleRecipe().table());
        }
    }

    boolean isOnCluster() {
        return !connection.can(Capability.LOCAL_FILES);
    }

    /** Whether the last try failed for lack of the right to write on the cluster. */
    boolean mayNotWrite() {
        return sample.failure().filter(NotWritableException.class::isInstance).isPresent();
    }

    void startOnLocal() {
        onLocal.set(true);
        start();
    }

    void start() {
        try {
            boolean ofTable = !ofPack.get();
            boolean sized = ofTable && bySize.get();
            Draw draw = Draw.parse(sized ? "1" : fraction.get(), seed.get());
            Optional<String> compared = Optional.ofNullable(classes.get()).filter(column -> !column.isEmpty());
            OptionalLong rows = sized ? OptionalLong.of(SampleDesign.parseSize(size.get())) : OptionalLong.empty();
            Sample chosen = ofTable
                    ? Sample.ofTable(
                            sourceName()
                                    .orElseThrow(() ->
                                            new BadRequest("Choose the table to sample. Write it as DATABASE.TABLE.")),
                            fragments,
                            new SampleDesign(
                                    draw, rows, List.copyOf(keys), compared, compared.isPresent() && stratified.get()))
                    : Sample.ofPack(pack.get(), values.get().arguments(), draw);
            TableName target = TableName.parse(table.get().isBlank() ? defaultTable.get() : table.get());
            boolean local = onLocal.get();
            problem.set("");
            sample.start(
                    "Downsample " + chosen.design().describeSize() + " of "
                            + (ofTable ? source.get().strip() : pack.get().name()),
                    progress -> new Drawn(
                            local
                                    ? stream.toLocal(chosen, target, consent, progress)
                                    : new Sampler(connection.warehouse()).draw(chosen, target, consent, progress),
                            local));
        } catch (BadRequest e) {
            problem.set(e.getMessage());
        }
    }
}
