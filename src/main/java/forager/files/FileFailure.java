package forager.files;

import forager.core.job.Failure;
import org.jspecify.annotations.Nullable;

/** A failure whose message names the file at fault. */
final class FileFailure extends Failure {
    final String file;

    FileFailure(String file, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.file = file;
    }

    static FileFailure in(String file, String problem, @Nullable Throwable cause) {
        return new FileFailure(file, "In " + file + ", " + problem, cause);
    }
}
