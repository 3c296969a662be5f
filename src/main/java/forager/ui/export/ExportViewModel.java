package forager.ui.export;

import forager.core.job.BadRequest;
import forager.core.job.Quantities;
import forager.core.sql.TableName;
import forager.present.export.Destination;
import forager.present.export.FileFormat;
import forager.store.BlobPath;
import forager.store.StorageEntry;
import forager.ui.common.AppContext;
import forager.ui.common.AsyncState;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

public final class ExportViewModel {
    enum Place {
        COMPUTER,
        BLOBS,
        LOCAL
    }

    final AppContext app;
    final ObjectProperty<Place> place = new SimpleObjectProperty<>(Place.COMPUTER);
    final ObjectProperty<FileFormat> format = new SimpleObjectProperty<>(FileFormat.SPREADSHEET_CSV);
    final ObjectProperty<StorageEntry> entry = new SimpleObjectProperty<>();
    final StringProperty folder = new SimpleStringProperty("");
    final StringProperty name = new SimpleStringProperty("");
    final StringProperty table = new SimpleStringProperty("");
    final StringProperty problem = new SimpleStringProperty("");
    /** Its value says what was saved. */
    private final AsyncState<String> job;

    private final ReadOnlyObjectWrapper<Optional<TableName>> kept = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final Runnable localChanged;

    public ExportViewModel(AppContext app, Runnable localChanged) {
        this.app = app;
        this.localChanged = localChanged;
        this.job = AsyncState.major(app.jobs());
        job.state().subscribe(state -> {
            if (state instanceof AsyncState.Failed<?> failed) {
                app.dialogs().showFailure("The export failed", failed.failure());
            }
        });
        // A blob is for programs to read, and a file mostly for a spreadsheet.
        place.subscribe((before, now) -> {
            if (now == Place.BLOBS && format.get() == FileFormat.SPREADSHEET_CSV) {
                format.set(FileFormat.CSV);
            } else if (before == Place.BLOBS && format.get() == FileFormat.CSV) {
                format.set(FileFormat.SPREADSHEET_CSV);
            }
        });
        entry.subscribe((before, chosen) -> folder.set(
                chosen == null ? "" : chosen.root().resolve("exports").toString()));
    }

    public AsyncState<String> job() {
        return job;
    }

    /** The table on Local that was last written. */
    public ReadOnlyObjectProperty<Optional<TableName>> kept() {
        return kept.getReadOnlyProperty();
    }

    void offer(Exportable rows) {
        name.set(rows.suggestedName().table());
        table.set(rows.suggestedName().toString());
        problem.set("");
        if (entry.get() == null) {
            app.settings().get().storage().stream().findFirst().ifPresent(entry::set);
        }
    }

    /** Returns whether the job has started. */
    boolean start(Exportable rows) {
        try {
            return switch (place.get()) {
                case COMPUTER -> toFile(rows);
                case BLOBS -> toBlobs(rows);
                case LOCAL -> toLocal(rows);
            };
        } catch (BadRequest e) {
            problem.set(e.getMessage());
            return false;
        }
    }

    private boolean toFile(Exportable rows) {
        FileFormat wanted = format.get();
        Optional<Path> chosen = app.dialogs().fileToSave(name.get(), wanted.extension());
        chosen.ifPresent(file -> save(rows, () -> Destination.file(file, wanted)));
        return chosen.isPresent();
    }

    private boolean toBlobs(Exportable rows) {
        StorageEntry account = entry.get();
        if (account == null || !name.get().strip().matches("[\\p{L}\\w][\\p{L}\\w .=-]*")) {
            throw new BadRequest(
                    account == null
                            ? "Add a storage entry first, under Storage."
                            : "Give the file a name, of letters, digits and . - _");
        }
        BlobPath path = BlobPath.parse(folder.get());
        Destination file =
                Destination.file(Path.of(name.get().strip() + "." + format.get().extension()), format.get());
        save(
                rows,
                () -> file.in(new Destination.Blobs(
                        app.workbench().storage(account, "").store(),
                        path,
                        app.dialogs().consent())));
        return true;
    }

    private void save(Exportable rows, Supplier<Destination> where) {
        job.start("Export " + name.get(), progress -> {
            Destination destination = where.get();
            destination.check(List.of(), app.dialogs().consent(), progress);
            return "Saved " + Quantities.count(rows.save(destination, progress), "row") + " to " + destination;
        });
    }

    private boolean toLocal(Exportable rows) {
        TableName target = TableName.parse(table.get());
        job.start("Keep " + target + " locally", progress -> {
            long count = rows.keepLocally(target, app.dialogs().consent(), progress);
            app.jobs().publish(() -> {
                kept.set(Optional.of(target));
                localChanged.run();
            });
            return "Copied " + Quantities.count(count, "row") + " to " + target + " on Local.";
        });
        return true;
    }
}
