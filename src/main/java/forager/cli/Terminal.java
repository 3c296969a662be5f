package forager.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Map;
import java.util.Optional;

/**
 * Where a command reads and writes.
 *
 * @param console present only when a person is there to answer
 */
public record Terminal(Writer out, PrintWriter err, Optional<Console> console, Map<String, String> environment) {
    public static Terminal system() {
        // Not System.out, which hides a closed pipe or a full disk.
        return new Terminal(
                new BufferedWriter(new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8), 1 << 16),
                new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true),
                Optional.ofNullable(System.console()),
                System.getenv());
    }
}
