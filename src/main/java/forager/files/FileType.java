package forager.files;

import forager.core.job.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The kinds of file that Forager reads. */
public enum FileType {
    CSV("(csv|tsv|tab|txt|psv)(\\.gz)?"),
    WORKBOOK("xlsx|xlsm|xls|xlsb"),
    JSON("(json|jsonl|ndjson)(\\.gz)?"),
    PARQUET("(parquet|parq|pq)(\\.gz)?");

    /** As Hive and MapReduce name their output, whatever its format. */
    static final Pattern CLUSTER_OUTPUT = Pattern.compile("(\\d{6}_\\d+(_copy_\\d+)?|part(-[mr])?-\\d+)(\\.gz)?");

    private final String extensions;

    FileType(String extensions) {
        this.extensions = extensions;
    }

    public boolean takes(ReadOption option) {
        return switch (option) {
            case SHEET, NO_FILL -> this == WORKBOOK;
            case SEPARATOR, QUOTE -> this == CSV;
            case ENCODING -> this == CSV || this == JSON;
            case HEADER_LINE, LAST_LINE, SET_ASIDE -> this == CSV || this == WORKBOOK;
            default -> this != PARQUET;
        };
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
