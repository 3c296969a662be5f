package forager.importing;

import static java.util.stream.Collectors.joining;

import forager.files.PageChecksums;
import forager.files.ParquetFiles;
import forager.job.Failure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Stages the rows of {@link ParquetFiles}. */
record ParquetReading(Staging staging) {
    void read(List<ImportFiles.Part> parts) {
        List<Path> paths = parts.stream().map(ImportFiles.Part::path).toList();
        ParquetFiles files = ParquetFiles.open(staging.engine, paths);
        if (!staging.preview) {
            PageChecksums.check(staging.engine, paths);
        }
        staging.notes.addAll(files.notes());
        List<String> names = RawColumn.names(
                files.fields().stream().map(ParquetFiles.Field::header).toList());
        List<String> values = new ArrayList<>();
        for (ParquetFiles.Field field : files.fields()) {
            RawColumn column = new RawColumn(
                    names.get(values.size()),
                    field.timeAsText() ? RawColumn.Origin.STRING : RawColumn.Origin.TYPED,
                    field.type());
            staging.columns.add(column);
            values.add(field.sql() + " AS " + column.sql());
        }
        String file = parts.stream().map(Staging::fileOf).collect(joining(", ", "[", "][file_index::BIGINT + 1]"));
        try {
            staging.engine.execute("CREATE TABLE " + Staging.TABLE + " AS SELECT " + file + " AS " + Staging.FILE + ", "
                    + String.join(", ", values) + " FROM " + files.from() + staging.limit());
        } catch (Failure e) {
            throw ParquetFiles.explain(staging.engine, paths, e);
        }
    }
}
