package forager.core.job;

import java.io.IOException;

@FunctionalInterface
public interface Work<T> {
    T run(Progress progress) throws IOException;
}
