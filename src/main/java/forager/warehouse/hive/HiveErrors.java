package forager.warehouse.hive;

import forager.job.Failure;
import forager.warehouse.MissingTable;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Puts the driver's errors in words that name the cause. */
final class HiveErrors {
    private static final int TABLE_NOT_FOUND = 10001;
    private static final int DATABASE_NOT_FOUND = 10072;
    private static final Pattern PREAMBLE = Pattern.compile(
            "^Error while (compiling|processing) statement: (FAILED: )?(SemanticException )?(\\[Error \\d+]: )?");

    private HiveErrors() {}

    static Failure ofStatement(SQLException e) {
        String message = PREAMBLE.matcher(String.valueOf(e.getMessage())).replaceFirst("");
        if (e.getErrorCode() == TABLE_NOT_FOUND || e.getErrorCode() == DATABASE_NOT_FOUND) {
            return new MissingTable(message.replaceFirst("^Line \\d+:\\d+ ", "") + ".", e);
        }
        // A failed Tez task brings its whole stack trace along.
        String firstLine = message.lines().findFirst().orElse("");
        return new Failure("Hive: " + (firstLine.length() > 700 ? firstLine.substring(0, 700) + "…" : firstLine), e);
    }

    /** Whether the connection or the server's session is gone, rather than one statement refused. */
    static boolean isConnectionLost(SQLException e) {
        return causes(e)
                .anyMatch(cause -> cause instanceof IOException
                        || cause.getClass().getSimpleName().equals("TTransportException")
                        || String.valueOf(cause.getMessage()).contains("Invalid SessionHandle"));
    }

    static boolean isWrongLogin(SQLException e) {
        return says(e, "Error validating the login|PLAIN auth failed|HTTP Response code: 401");
    }

    static Failure ofConnecting(SQLException e, HiveUrl url, String user) {
        String server = url.host() + ":" + url.port();
        String message;
        if (isWrongLogin(e)) {
            message = user.isEmpty()
                    ? server + " needs a login. Give a user and password."
                    : server + " refused the login of " + user + ". Check the user and password.";
        } else if (has(e, UnknownHostException.class)) {
            message = "The host name " + url.host() + " is not known. Check its spelling, and whether you need a VPN.";
        } else if (has(e, ConnectException.class) || has(e, NoRouteToHostException.class)) {
            message = "Cannot reach " + server + " (" + rootMessage(e)
                    + "). Check the host and port, and that HiveServer2 is running.";
        } else {
            message = "Cannot connect to " + server + ": " + rootMessage(e);
        }
        return new Failure(message, e);
    }

    private static String rootMessage(Throwable e) {
        return causes(e)
                .map(Throwable::getMessage)
                .filter(Objects::nonNull)
                .reduce((outer, inner) -> inner)
                .orElse(e.toString());
    }

    private static boolean has(Throwable e, Class<? extends Throwable> type) {
        return causes(e).anyMatch(type::isInstance);
    }

    private static boolean says(Throwable e, String pattern) {
        Pattern words = Pattern.compile(pattern);
        return causes(e)
                .anyMatch(cause ->
                        words.matcher(String.valueOf(cause.getMessage())).find());
    }

    private static Stream<Throwable> causes(Throwable e) {
        return Stream.iterate(e, Objects::nonNull, Throwable::getCause).limit(20);
    }
}
