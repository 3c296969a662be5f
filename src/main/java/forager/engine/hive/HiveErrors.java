package forager.engine.hive;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import forager.core.job.Failure;
import forager.engine.FailedAfterWritingException;
import forager.engine.MissingColumnException;
import forager.engine.MissingTableException;
import forager.engine.StatementRefusedException;
import forager.engine.StatementRefusedException.Reason;
import forager.engine.hs2.DriverErrors;
import forager.engine.metastore.MissingRights;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns Hive's errors into typed failures whose messages name the cause. */
final class HiveErrors {
    private static final int TABLE_NOT_FOUND = 10001;
    private static final int DATABASE_NOT_FOUND = 10072;
    private static final int LONGEST_MESSAGE = 700;
    private static final Pattern PREAMBLE = Pattern.compile(
            "^Error while (compiling|processing) statement: (FAILED: )?(SemanticException )?(\\[Error \\d+]: )?");

    private static final Pattern TASK_FAULT =
            Pattern.compile("(?:Exception|Error): ((?:(?!(?:Exception|Error): ).){1,700})$", Pattern.MULTILINE);

    private static final Pattern MISSING_TABLE =
            Pattern.compile("(?:Table not found|Database does not exist):? '?([^'\\s]+)");
    private static final Pattern MISSING_COLUMN = Pattern.compile(
            "Invalid (?:table alias or )?column reference '([^']+)'(?:: \\(possible column names are: (.*)\\))?");
    private static final Pattern LAST_TASK = Pattern.compile("(Move|Stats)Task");

    /** These share their error codes with other mistakes, so only Hive's wording tells them apart. The first that matches counts. */
    private static final Map<Reason, String> REASONS = new EnumMap<>(Map.of(
            Reason.NO_PARTITION_FILTER, "without a partition filter",
            Reason.NO_LIMIT, "Order by-s without limit",
            Reason.SCRIPTS_FORBIDDEN,
                    "(?i)transform clause is disallowed|privileges to execute add|Permission denied.*\\b(ADD|TEMPUDFADMIN)\\b",
            Reason.SCRIPT_NOT_STARTED, "Unable to initialize custom script|return code 20000",
            Reason.UNEXPLAINED_TASK_FAILURE, "\\A.*MapRedTask"));

    private HiveErrors() {}

    static Failure ofStatement(SQLException e) {
        String message = PREAMBLE.matcher(String.valueOf(e.getMessage())).replaceFirst("");
        if (e.getErrorCode() == TABLE_NOT_FOUND || e.getErrorCode() == DATABASE_NOT_FOUND) {
            Matcher table = MISSING_TABLE.matcher(message);
            return new MissingTableException(
                    table.find() ? table.group(1) : "", message.replaceFirst("^Line \\d+:\\d+ ", "") + ".", e);
        }
        if (message.contains("Cannot modify ")) {
            return new Failure(
                    DriverErrors.refusedSetting(e) + " For a value of your own, write SET hivevar:NAME=… and ${NAME}."
                            + " For one of Hive's settings, take the line out, or ask the cluster's administrator to allow it.",
                    e);
        }
        Optional<Failure> denied =
                reason(message) == Reason.SCRIPTS_FORBIDDEN ? Optional.empty() : MissingRights.in(message, e);
        if (denied.isPresent()) {
            return denied.get();
        }
        // A failed Tez task brings its whole stack trace along, in which the last exception is the cause.
        String firstLine = TASK_FAULT
                .matcher(message.contains("Vertex failed") ? message : "")
                .results()
                .reduce((outer, inner) -> inner)
                .map(cause -> "A task failed: " + cause.group(1))
                .orElse(message.lines().findFirst().orElse(""));
        String shown = "Hive: "
                + (firstLine.length() > LONGEST_MESSAGE ? firstLine.substring(0, LONGEST_MESSAGE) + "…" : firstLine);
        Matcher column = MISSING_COLUMN.matcher(firstLine);
        if (column.find()) {
            List<String> candidates = Stream.of(
                            requireNonNullElse(column.group(2), "").split(", ", -1))
                    .map(name -> name.substring(name.lastIndexOf('.') + 1))
                    .filter(name -> !name.isEmpty())
                    .toList();
            return new MissingColumnException(column.group(1), candidates, shown, e);
        }
        return LAST_TASK.matcher(firstLine).find()
                ? new FailedAfterWritingException(shown, e)
                : new StatementRefusedException(reason(message + "\n" + causesOf(e)), shown, e);
    }

    private static String causesOf(SQLException e) {
        return Stream.iterate(e.getCause(), Objects::nonNull, Throwable::getCause)
                .map(Throwable::toString)
                .collect(joining("\n"));
    }

    private static Reason reason(String message) {
        return REASONS.entrySet().stream()
                .filter(known ->
                        Pattern.compile(known.getValue()).matcher(message).find())
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(Reason.OTHER);
    }
}
