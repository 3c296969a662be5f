package forager.ui.downsample;

import static java.util.Objects.requireNonNullElse;

import forager.core.data.Column;
import forager.core.job.BadRequest;
import forager.core.job.Consent;
import forager.core.job.Work;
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
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

public final class DownsampleViewModel {
    /** Empty for a pack's sample. */
    final Optional<TableName> source;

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

    public DownsampleViewModel(
            Scope scope,
            ConnectionContext connection,
            Consent consent,
            Packs all,
            Optional<TableName> source,
            SampleStream stream,
            Runnable localTablesChanged) {
        this.stream = stream;
        Sampler sampler = new Sampler(connection.warehouse());
        this.connection = connection;
        this.consent = consent;

        this.source = source;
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
            StringProperty database = values.get().of(Parameter.DATABASE);
            defaultTable.bind(database.map(typed -> typed.matches("\\w+")
                    ? sampler.defaultTable(now, typed).toString()
                    : typed + "." + now.sampleRecipe().table()));
        });
        if (source.isEmpty()) {
            pack.set(packs.get(0));
            return;
        }
        TableName name = source.get();
        defaultTable.set(sampler.defaultTable(name).toString());
        Work<Table> describing =
                connection.inSession(session -> session.catalog().get(name));
        scope.runMinor(
                "Describing " + name,
                describing,
                found -> columns.setAll(found.allColumns().stream()
                        .filter(column -> column.kind() != Column.Kind.NESTED)
                        .map(Column::name)
                        .toList()));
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
            Draw draw = Draw.parse(bySize.get() ? "1" : fraction.get(), seed.get());
            String column = requireNonNullElse(classes.get(), "");
            Optional<String> compared = column.isEmpty() ? Optional.empty() : Optional.of(column);
            OptionalLong rows =
                    bySize.get() ? OptionalLong.of(SampleDesign.parseSize(size.get())) : OptionalLong.empty();
            SampleDesign design =
                    new SampleDesign(draw, rows, List.copyOf(keys), compared, compared.isPresent() && stratified.get());
            Sample chosen = source.isPresent()
                    ? Sample.ofTable(source.get(), fragments, design)
                    : Sample.ofPack(pack.get(), values.get().arguments(), draw);
            TableName target = TableName.parse(table.get().isBlank() ? defaultTable.get() : table.get());
            boolean local = onLocal.get();
            problem.set("");
            sample.start(
                    "Downsample " + design.describeSize(),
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
