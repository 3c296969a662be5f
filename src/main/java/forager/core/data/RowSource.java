package forager.core.data;

import java.io.IOException;

/** Rows that can be sent to a sink. */
@FunctionalInterface
public interface RowSource {
    void sendTo(RowSink sink) throws IOException;
}
