package forager.engine.hs2;

import forager.core.job.Failure;
import forager.engine.FailedAfterWritingException;
import forager.engine.MissingTableException;
import forager.engine.StatementRefusedException;
import java.sql.SQLException;
import java.util.regex.Pattern;
import org.apache.hive.service.cli.HiveSQLException;

/** Puts a statement's errors in words that name the cause. */
public final class HiveErrors {
    private static final int TABLE_NOT_FOUND = 10001;
    private static final int DATABASE_NOT_FOUND = 10072;
    private static final int LONGEST_MESSAGE = 700;
    private static final Pattern PREAMBLE = Pattern.compile(
            "^Error while (compiling|processing) statement: (FAILED: )?(SemanticException )?(\\[Error \\d+]: )?");

    private static final Pattern TASK_FAULT =
            Pattern.compile("(?:Exception|Error): ((?:(?!(?:Exception|Error): ).){1,700})$", Pattern.MULTILINE);

    private static final Pattern LAST_TASK = Pattern.compile("(Move|Stats)Task");

    private HiveErrors() {}

    public static Failure ofStatement(SQLException e) {
        String message = PREAMBLE.matcher(String.valueOf(e.getMessage())).replaceFirst("");
        if (e.getErrorCode() == TABLE_NOT_FOUND || e.getErrorCode() == DATABASE_NOT_FOUND) {
            return new MissingTableException(message.replaceFirst("^Line \\d+:\\d+ ", "") + ".", e);
        }
        if (message.contains("Cannot modify ")) {
            return new Failure(
                    refusedSetting(CauseChain.of(e)) + " For a value of your own, write SET hivevar:NAME=… and ${NAME}."
                            + " For one of Hive's settings, take the line out, or ask the cluster's administrator to allow it.",
                    e);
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
        return LAST_TASK.matcher(firstLine).find()
                ? new FailedAfterWritingException(shown, e)
                : new StatementRefusedException(reason(message), shown, e);
    }

    /** Strict mode's checks share an error code with every other mistake in a query. */
    private static StatementRefusedException.Reason reason(String message) {
        if (message.contains("Order by-s without limit")) {
            return StatementRefusedException.Reason.NO_LIMIT;
        }
        return message.contains("without a partition filter")
                ? StatementRefusedException.Reason.NO_PARTITION_FILTER
                : StatementRefusedException.Reason.OTHER;
    }

    static String refusedSetting(CauseChain causes) {
        return "This server does not let clients set "
                + causes.find("Cannot modify (\\S+)")
                        .map(found -> found.group(1))
                        .orElse("that") + ".";
    }

    /**
     * Whether the connection or the server's session is gone, rather than one statement refused. The server's own
     * exceptions are rebuilt on this side, I/O errors included, so only the transport's count.
     */
    public static boolean isConnectionLost(SQLException e) {
        CauseChain causes = CauseChain.of(e);
        return isTransportFault(e)
                || causes.mention("Invalid (Session|Operation)Handle|Session does not exist|Operation does not exist");
    }

    static boolean isTransportFault(SQLException e) {
        return !(e instanceof HiveSQLException)
                && CauseChain.of(e).chain().stream()
                        .anyMatch(cause ->
                                cause.getClass().getSimpleName().matches("TTransportException|TApplicationException"));
    }
}
