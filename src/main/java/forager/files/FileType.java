package forager.files;

import forager.core.job.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The kinds of file that Forager reads. */
public enum FileType {
    CSV("(csv|tsv|tab|txt|psv)(\\.gz)?", ReadOption.SHEET, ReadOption.NO_FILL),
    WORKBOOK("xlsx|xlsm|xls|xlsb", ReadOption.ENCODING, ReadOption.SEPARATOR, ReadOption.QUOTE),
    JSON(
            "(json|jsonl|ndjson)(\\.gz)?",
            ReadOption.SHEET,
            ReadOption.NO_FILL,
            ReadOption.SEPARATOR,
            ReadOption.QUOTE,
            ReadOption.HEADER_LINE,
            ReadOption.LAST_LINE,
            ReadOption.SET_ASIDE),
    PARQUET("(parquet|parq|pq)(\\.gz)?", ReadOption.values());

    /** As Hive and MapReduce name their output, whatever its format. */
    static final Pattern CLUSTER_OUTPUT = Pattern.compile("(\\d{6}_\\d+(_copy_\\d+)?|part(-[mr])?-\\d+)(\\.gz)?");

    private final String extensions;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<ReadOption> lacking;

    FileType(String extensions, ReadOption... lacking) {
        this.extensions = extensions;
        this.lacking = List.of(lacking);
    }

    public boolean takes(ReadOption option) {
        return !lacking.contains(option);
    }

    /** Where a row is in such a file. */
    String place(long number) {
        return (takes(ReadOption.HEADER_LINE) ? "line " : "row ") + number;
    }

    public static Optional<FileType> byName(DataFile file) {
        return Stream.of(values())
                .filter(type -> file.ownName().matches("(?is).*\\.(" + type.extensions + ")"))
                .findFirst();
    }

    /** By its extension; or by its first bytes if it has none, as a cluster's output has not. */
    static Optional<FileType> of(DataFile file) throws IOException {
        if (file.ownName().contains(".") && !file.isClusterOutput()) {
            return byName(file);
        }
        try (InputStream in = file.open()) {
            String start = new String(in.readNBytes(4), StandardCharsets.ISO_8859_1);
            if (start.equals("PAR1")) {
                return Optional.of(PARQUET);
            }
            if (start.matches("(?s)(ORC|SEQ|RCF|Obj)[^\\w ]")) {
                throw new Failure(
                        file.name()
                                + " is an ORC, Avro, RCFile or sequence file, which Forager does not read. Have the cluster write Parquet or text.");
            }
            return file.isClusterOutput() ? Optional.of(CSV) : Optional.empty();
        }
    }
}
