package forager.ui.downsample;

import forager.job.BadRequest;
import forager.job.Consent;
import forager.job.Quantities;
import forager.pack.Arguments;
import forager.pack.Fragments;
import forager.pack.Pack;
import forager.pack.Packs;
import forager.pack.Parameter;
import forager.sample.Draw;
import forager.sample.SampleReport;
import forager.sample.Sampler;
import forager.script.TableName;
import forager.ui.common.Desk;
import forager.ui.common.ParameterValues;
import forager.ui.common.Request;
import forager.ui.common.Site;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

public final class DownsampleModel {
    final Site site;
    /** Empty for a pack's sample. */
    final Optional<TableName> source;

    final ObservableList<Pack> packs;
    final ObjectProperty<Pack> pack = new SimpleObjectProperty<>();
    final ObjectProperty<ParameterValues> values = new SimpleObjectProperty<>();
    final StringProperty fraction = new SimpleStringProperty("1%");
    final StringProperty seed = new SimpleStringProperty("1");
    final StringProperty table = new SimpleStringProperty("");
    final StringProperty defaultTable = new SimpleStringProperty("");
    final StringProperty problem = new SimpleStringProperty("");
    final Request<SampleReport> sample;
    /** The last thing done with the sample, in words. */
    final StringProperty afterwards = new SimpleStringProperty("");

    final BooleanProperty copied = new SimpleBooleanProperty();
    private final Fragments fragments;

    public DownsampleModel(Site site, Packs all, Optional<TableName> source) {
        this.site = site;
        this.source = source;
        this.fragments = all.commonFragments();
        this.packs = FXCollections.observableArrayList(
                all.all().stream().filter(each -> each.sample().isPresent()).toList());
        this.sample = Request.major(site.desk().jobs());
        sample.whenDone(report -> site.tablesChanged());
        pack.addListener((observable, before, now) -> {
            values.set(new ParameterValues(now.sampleRecipe().signature(), site.databaseOf(now)));
            defaultTable.bind(values.get()
                    .of(Parameter.DATABASE)
                    .concat("." + now.sampleRecipe().table()));
        });
        source.ifPresentOrElse(
                name -> defaultTable.set(Sampler.defaultTable(name).toString()), () -> pack.set(packs.get(0)));
    }

    void start() {
        try {
            Draw draw = Draw.parse(fraction.get(), seed.get());
            Optional<Arguments> arguments = source.isPresent()
                    ? Optional.empty()
                    : Optional.of(values.get().arguments());
            TableName target = TableName.parse(table.get().isBlank() ? defaultTable.get() : table.get());
            Sampler sampler = new Sampler(site.warehouse());
            Consent consent = site.desk().questions().consent();
            Pack chosen = pack.get();
            problem.set("");
            afterwards.set("");
            copied.set(false);
            sample.start(
                    "Downsample " + draw.percent(),
                    progress -> source.isPresent()
                            ? sampler.sampleTable(source.get(), fragments, draw, target, consent, progress)
                            : sampler.samplePack(chosen, arguments.orElseThrow(), draw, target, consent, progress));
        } catch (BadRequest e) {
            problem.set(e.getMessage());
        }
    }

    void save(SampleReport report, String extension) {
        Desk desk = site.desk();
        desk.questions()
                .fileToSave(report.table().table(), extension)
                .ifPresent(file -> desk.run(
                        "Save " + file.getFileName(),
                        progress -> desk.workbench()
                                .export()
                                .table(site.warehouse(), report.table(), report.rows(), file, progress),
                        rows -> afterwards.set("Saved " + Quantities.count(rows, "row") + " to " + file)));
    }

    void copyToLocal(SampleReport report, Runnable whenCopied) {
        Desk desk = site.desk();
        desk.run(
                "Copy " + report.table().table() + " to Local",
                progress -> desk.workbench()
                        .localCopy()
                        .copy(site.warehouse(), report, desk.questions().consent(), progress),
                rows -> {
                    afterwards.set("Copied " + Quantities.count(rows, "row") + " to " + report.table() + " on Local.");
                    copied.set(true);
                    whenCopied.run();
                });
    }
}
