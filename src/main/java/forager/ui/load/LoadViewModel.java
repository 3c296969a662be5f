package forager.ui.load;

import forager.core.job.BadRequest;
import forager.core.job.Consent;
import forager.core.job.Quantities;
import forager.core.sql.TableName;
import forager.feature.load.LoadReport;
import forager.feature.load.Loader;
import forager.feature.load.SourceFile;
import forager.feature.pack.Pack;
import forager.feature.pack.Packs;
import forager.files.ReadOptions;
import forager.ui.common.AsyncState;
import forager.ui.common.ConnectionContext;
import forager.ui.common.JobKind;
import forager.ui.common.Milestone;
import forager.ui.common.ReadingViewModel;
import forager.ui.common.Scope;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

public final class LoadViewModel {
    final ObservableList<Pack> packs;
    final ObjectProperty<Pack> pack = new SimpleObjectProperty<>();
    final StringProperty folder = new SimpleStringProperty("");
    final StringProperty database = new SimpleStringProperty("");
    final ReadingViewModel reading = new ReadingViewModel();
    final StringProperty problem = new SimpleStringProperty("");

    final AsyncState<LoadReport> load;
    /** Its value says what would be loaded. */
    final AsyncState<String> look;

    private final Scope scope;
    private final ConnectionContext connection;
    private final Consent consent;
    private final Supplier<Loader> loader;

    public LoadViewModel(
            Scope scope, ConnectionContext connection, Consent consent, Supplier<Loader> loader, Packs all) {
        this.scope = scope;
        this.connection = connection;
        this.consent = consent;
        this.loader = loader;

        this.packs = FXCollections.observableArrayList(
                all.all().stream().filter(each -> !each.tables().isEmpty()).toList());
        this.load = scope.state(JobKind.LASTING);
        this.look = scope.state(JobKind.MINOR);

        pack.subscribe((before, now) -> {
            database.set(connection.rememberedDatabase(now).orElse(now.defaultDatabase()));
            lookInFolder();
        });
        folder.subscribe((before, now) -> {
            problem.set("");
            lookInFolder();
        });
        pack.set(packs.get(0));
        reading.follow(load);
    }

    public void usePack(Pack wanted) {
        packs.stream().filter(each -> each.name().equals(wanted.name())).forEach(pack::set);
    }

    public String packName() {
        return pack.get().name();
    }

    public void fillFrom(LoadViewModel other) {
        usePack(other.pack.get());
        database.set(other.database.get());
        reading.fillFrom(other.reading);
    }

    public void useFolder(String path) {
        folder.set(path);
    }

    /** A half-typed path is no error; pressing Load explains what is wrong with one. */
    private void lookInFolder() {
        Pack chosen = pack.get();
        String typed = folder.get().strip();
        look.start("Looking in the folder", progress -> {
            if (typed.isEmpty()) {
                return "";
            }
            if (Loader.isClusterAddress(typed)) {
                return "The cluster will read these files where they are, and leave them there.";
            }
            List<SourceFile> files = SourceFile.find(chosen, Path.of(typed)).files();
            long bytes = files.stream().mapToLong(each -> each.file().size()).sum();
            String names = Quantities.some(
                    files.stream().map(each -> each.file().name()).toList());
            return Quantities.count(files.size(), "file") + ", " + Quantities.bytes(bytes) + ": " + names;
        });
    }

    void start() {
        try {
            if (folder.get().isBlank()) {
                throw new BadRequest("Choose the folder that holds the files.");
            }
            Pack chosen = pack.get();
            String path = folder.get().strip();
            String target = TableName.plainName("database", database.get().strip());
            ReadOptions options = reading.options(option -> true);
            problem.set("");
            load.start("Load " + chosen.name() + " into " + target, progress -> {
                LoadReport report = loader.get().load(chosen, path, target, options, consent, progress);
                scope.publish(() -> {
                    connection.useDatabase(chosen, target);
                    connection.tablesChanged();
                    connection.reach(Milestone.LOAD);
                });
                return report;
            });
        } catch (BadRequest e) {
            problem.set(e.getMessage());
        }
    }
}
