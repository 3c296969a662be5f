package forager.engine.hs2;

import forager.core.data.RowSink;
import forager.core.job.Progress;
import java.util.Optional;

/**
 * One job's hold on a server's session, on which an engine builds its {@link Session}.
 *
 * @param version as the server states it, such as 4.0.1
 */
public record ServerLink(
        ReconnectingSession server,
        Progress progress,
        String version,
        Optional<String> writeDatabase,
        Runnable whenClosed) {
    public void send(String sql, RowSink sink) {
        server.send(sql, sink, progress);
    }
}
