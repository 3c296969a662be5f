package forager.engine.spark;

import forager.core.job.Failure;
import forager.core.sql.SqlDialect;
import forager.engine.Capability;
import forager.engine.Dialects;
import forager.engine.MissingColumnException;
import forager.engine.MissingTableException;
import forager.engine.Session;
import forager.engine.StatementRefusedException;
import forager.engine.hs2.ServerEngine;
import forager.engine.hs2.ServerLink;
import forager.engine.metastore.MissingRights;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spark SQL, through its own Thrift server or through Kyuubi. */
public final class SparkEngine implements ServerEngine {
    private static final Pattern ERROR_CLASS = Pattern.compile("\\[([A-Z_][A-Z_0-9.]+)] ");
    private static final Pattern PREAMBLE = Pattern.compile(
            "^(?:\\s|[\\w.$]+(?:Exception|Error):|Error (?:running query|operating \\w+):|\\[[A-Z_][A-Z_0-9.]+])++");
    private static final Pattern POSITION = Pattern.compile("line (\\d{1,9}),? pos (\\d{1,9})");
    private static final int LONGEST_MESSAGE = 700;

    /** Kyuubi may give its own name. */
    @Override
    public boolean recognises(String product, Predicate<String> accepts) {
        return product.contains("Spark") || (product.contains("Kyuubi") && accepts.test("SELECT spark_partition_id()"));
    }

    @Override
    public SqlDialect dialect() {
        return Dialects.SPARK;
    }

    @Override
    public boolean can(Capability capability) {
        return capability == Capability.CLUSTER_FILES || capability == Capability.LASTING_SESSIONS;
    }

    @Override
    public String limits() {
        return "Forager will not run Python transforms on it, or load a pack's raw files from a cluster's address.";
    }

    /** Without them, dates before 1583 reach the client in another calendar, and a struct is described by its first 25 fields. */
    @Override
    public List<String> settings() {
        return List.of("SET spark.sql.datetime.java8API.enabled=true", "SET spark.sql.debug.maxToStringFields=100000");
    }

    /** Forager's SQL and the packs' expect NULL from a cast that fails, as on Hive. */
    @Override
    public List<String> ownSettings() {
        return List.of(
                "SET spark.sql.ansi.enabled=false",
                "SET spark.sql.parser.escapedStringLiterals=false",
                "SET spark.sql.parquet.datetimeRebaseModeInWrite=CORRECTED",
                "SET spark.sql.parquet.int96RebaseModeInWrite=CORRECTED");
    }

    /** A session remembers each table's files, and would miss the rows that another has added. */
    @Override
    public boolean reusesSessions() {
        return false;
    }

    @Override
    public Failure explain(SQLException refusal) {
        String message = String.valueOf(refusal.getMessage());
        Optional<Failure> denied = MissingRights.in(message, refusal);
        if (denied.isPresent()) {
            return denied.get();
        }
        Matcher found = ERROR_CLASS.matcher(message);
        String errorClass = found.find() ? found.group(1) : "";
        String reason = PREAMBLE.matcher(message)
                .replaceFirst("")
                .lines()
                .findFirst()
                .orElse("")
                .replaceFirst(" ?SQLSTATE: \\w+.*|[; (]*line \\d+,? pos \\d+.*", "");
        Matcher at = POSITION.matcher(message);
        String position = at.find() ? " (line " + at.group(1) + ", pos " + at.group(2) + ")" : "";
        List<String> names = SparkNames.in(reason);
        // Spark before 3.4 has no classes.
        if (errorClass.matches("(TABLE_OR_VIEW|SCHEMA)_NOT_FOUND")
                || reason.matches("Table or view (.* )?not found.*|Database '.*' not found.*")) {
            return new MissingTableException(
                    names.isEmpty() ? "" : names.get(0), reason.replaceFirst(" Verify the spelling.*", ""), refusal);
        }
        String shown = reason.length() > LONGEST_MESSAGE ? reason.substring(0, LONGEST_MESSAGE) + "…" : reason;
        if (errorClass.startsWith("UNRESOLVED_COLUMN") && !names.isEmpty()) {
            return new MissingColumnException(
                    names.get(0), names.subList(1, names.size()), "Spark: " + shown + position, refusal);
        }
        return new StatementRefusedException(
                StatementRefusedException.Reason.OTHER, "Spark: " + shown + position, refusal);
    }

    @Override
    public Session open(ServerLink link) {
        return new SparkSession(link);
    }
}
