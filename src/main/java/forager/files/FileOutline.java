package forager.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The first and last lines of a file as they are, each with what was made of it. */
public final class FileOutline {
    private static final int FIRST = 300;
    private static final int LAST = 100;

    public enum Role {
        UNDECIDED,
        HEADER,
        ROW,
        SKIPPED,
        BROKEN
    }

    public record Entry(long number, String text, Role role) {}

    private final List<SourceLine> first = new ArrayList<>();
    private final Deque<SourceLine> last = new ArrayDeque<>();

    /** By line number. A role applies up to the next entry, since a record may span lines. */
    private final TreeMap<Long, Role> roles = new TreeMap<>(Map.of(0L, Role.UNDECIDED));

    List<String> sheets = List.of();

    /** The last lines are shown only if the file ends within the limit. */
    void read(LineSource source, long limit) throws IOException {
        source.read(1, line -> {
            (first.size() < FIRST ? first : last).add(line);
            if (last.size() > LAST) {
                last.removeFirst();
            }
            if (line.number() > limit) {
                last.clear();
            }
            return line.number() <= limit;
        });
    }

    void mark(long line, Role role) {
        roles.put(line, role);
    }

    public List<Entry> lines() {
        return Stream.concat(first.stream(), last.stream()).map(this::entry).toList();
    }

    private Entry entry(SourceLine line) {
        String text = new SourceLine(0, line.cells().subList(0, Math.min(line.reach(), 60))).text(" │ ");
        Role role = requireNonNull(roles.floorEntry(line.number())).getValue();
        return new Entry(
                line.number(), text.substring(0, Math.min(text.length(), 500)), text.isBlank() ? Role.SKIPPED : role);
    }

    /** The names of a workbook's sheets; empty for any other file. */
    public List<String> sheets() {
        return sheets;
    }
}
