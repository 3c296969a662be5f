package forager.ui.common;

import forager.core.data.RowSource;
import forager.core.job.Progress;
import forager.core.job.Work;
import forager.present.export.Destination;
import forager.present.export.Export;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;

/** Asks for a file, and saves rows in it as a job. */
public record RowSaver(Scope scope, DialogService dialogs, Export export) {
    public void save(String suggestedName, Function<Progress, RowSource> rows) {
        save(suggestedName, rows, destination -> {});
    }

    public void save(String suggestedName, Function<Progress, RowSource> rows, Consumer<Destination> whenSaved) {
        dialogs.rowsToSave(suggestedName).ifPresent(destination -> {
            Work<Long> saving = progress -> {
                destination.check(List.of(), dialogs.consent(), progress);
                return export.save(rows.apply(progress), OptionalLong.empty(), destination, progress);
            };
            scope.run("Save " + destination.file().getFileName(), saving, saved -> whenSaved.accept(destination));
        });
    }
}
