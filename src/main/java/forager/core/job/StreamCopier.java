package forager.core.job;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Copies a stream as the current part of a job, which can cancel it. */
public final class StreamCopier {
    /** Turns a number of copied bytes into a fraction of the whole. */
    @FunctionalInterface
    public interface Share {
        double after(long copied) throws IOException;
    }

    private StreamCopier() {}

    public static void copy(InputStream in, OutputStream out, Progress progress, Share share) throws IOException {
        byte[] buffer = new byte[1 << 18];
        long done = 0;
        for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
            progress.checkCancelled();
            out.write(buffer, 0, read);
            done += read;
            progress.advance(share.after(done));
        }
    }
}
