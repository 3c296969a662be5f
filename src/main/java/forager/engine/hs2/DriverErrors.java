package forager.engine.hs2;

import java.sql.SQLException;
import org.apache.hive.service.cli.HiveSQLException;

/** Reads the errors of the driver and the protocol, which are the same for every server. */
public final class DriverErrors {
    private DriverErrors() {}

    public static String refusedSetting(Throwable error) {
        return "This server does not let clients set "
                + CauseChain.of(error)
                        .find("Cannot modify (\\S+)")
                        .map(found -> found.group(1))
                        .orElse("that") + ".";
    }

    /**
     * Whether the connection or the server's session is gone, rather than one statement refused. The server's own
     * exceptions are rebuilt on this side, I/O errors included, so only the transport's count.
     */
    static boolean isConnectionLost(SQLException e) {
        CauseChain causes = CauseChain.of(e);
        return isTransportFault(e)
                || causes.mention("Invalid (Session|Operation)Handle|Session does not exist|Operation does not exist");
    }

    static boolean isGatewayTimeout(SQLException e) {
        return CauseChain.of(e).mention("HTTP Response code: 50[24]");
    }

    static boolean isTransportFault(SQLException e) {
        return !(e instanceof HiveSQLException)
                && CauseChain.of(e).chain().stream()
                        .anyMatch(cause ->
                                cause.getClass().getSimpleName().matches("TTransportException|TApplicationException"));
    }
}
