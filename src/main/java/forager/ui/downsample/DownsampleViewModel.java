package forager.ui.downsample;

import forager.core.data.Column;
import forager.core.job.BadRequest;
import forager.core.job.Consent;
import forager.core.sql.TableName;
import forager.feature.pack.Arguments;
import forager.feature.pack.Fragments;
import forager.feature.pack.Pack;
import forager.feature.pack.Packs;
import forager.feature.pack.Parameter;
import forager.feature.sample.Draw;
import forager.feature.sample.SampleDesign;
import forager.feature.sample.SampleReport;
import forager.feature.sample.Sampler;
import forager.ui.common.AsyncState;
import forager.ui.common.ConnectionContext;
import forager.ui.common.Milestone;
import forager.ui.common.ParametersViewModel;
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
    final ConnectionContext site;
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
    final AsyncState<SampleReport> sample;
    /** The rest is for a table only. */
    final BooleanProperty bySize = new SimpleBooleanProperty();

    final StringProperty size = new SimpleStringProperty("10,000");
    final ObservableList<String> columns = FXCollections.observableArrayList();
    final ObservableList<String> keys = FXCollections.observableArrayList();
    /** Empty for none. */
    final StringProperty classes = new SimpleStringProperty("");

    final BooleanProperty stratified = new SimpleBooleanProperty(true);
    private final Fragments fragments;

    public DownsampleViewModel(ConnectionContext site, Packs all, Optional<TableName> source) {
        this.site = site;
        this.source = source;
        this.fragments = all.commonFragments();
        this.packs = FXCollections.observableArrayList(
                all.all().stream().filter(each -> each.sample().isPresent()).toList());
        this.sample = AsyncState.major(site.app().jobs());
        sample.whenDone(report -> {
            site.tablesChanged();
            Milestone.SAMPLE.reach(site.app());
        });
        pack.addListener((observable, before, now) -> {
            values.set(new ParametersViewModel(now.sampleRecipe().signature(), site.databaseOf(now)));
            defaultTable.bind(values.get()
                    .of(Parameter.DATABASE)
                    .concat("." + now.sampleRecipe().table()));
        });
        source.ifPresentOrElse(
                name -> defaultTable.set(Sampler.defaultTable(name).toString()), () -> pack.set(packs.get(0)));
        source.ifPresent(name -> site.app()
                .runMinor(
                        "Describing " + name,
                        site.inSession(session -> session.catalog().get(name).allColumns().stream()
                                .filter(column -> column.kind() != Column.Kind.NESTED)
                                .map(Column::name)
                                .toList()),
                        columns::setAll));
    }

    void start() {
        try {
            Draw draw = Draw.parse(bySize.get() ? "1" : fraction.get(), seed.get());
            Optional<String> compared = Optional.ofNullable(classes.get()).filter(name -> !name.isEmpty());
            SampleDesign design = new SampleDesign(
                    draw,
                    bySize.get() ? OptionalLong.of(SampleDesign.parseSize(size.get())) : OptionalLong.empty(),
                    List.copyOf(keys),
                    compared,
                    compared.isPresent() && stratified.get());
            Optional<Arguments> arguments = source.isPresent()
                    ? Optional.empty()
                    : Optional.of(values.get().arguments());
            TableName target = TableName.parse(table.get().isBlank() ? defaultTable.get() : table.get());
            Sampler sampler = new Sampler(site.warehouse());
            Consent consent = site.app().dialogs().consent();
            Pack chosen = pack.get();
            problem.set("");
            sample.start(
                    "Downsample " + design.amount(),
                    progress -> source.isPresent()
                            ? sampler.sampleTable(source.get(), fragments, design, target, consent, progress)
                            : sampler.samplePack(chosen, arguments.orElseThrow(), draw, target, consent, progress));
        } catch (BadRequest e) {
            problem.set(e.getMessage());
        }
    }
}
