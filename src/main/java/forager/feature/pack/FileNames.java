package forager.feature.pack;

import forager.core.data.Column;
import forager.core.job.BadRequest;
import forager.core.job.Failure;
import forager.core.sql.TableName;
import forager.engine.Partition;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The names of a table's raw files, and which partition each holds.
 *
 * @param patterns with * for any text, and each partition column in braces: {@code trip_data_{month}.csv}
 * @param partitions none for a table that all its files make together
 */
public record FileNames(List<String> patterns, List<Parameter> partitions) {
    private static final Pattern PARTITION =
            Pattern.compile("(\\w+)\\s+(?:(\\d{1,9})\\.\\.\\d{1,9}|([a-z0-9]+)(?:\\|[a-z0-9]+)+)");
    private static final Pattern PIECE = Pattern.compile("\\*|\\{\\w+}|[^*]");

    static FileNames from(PackFile file) {
        List<Parameter> partitions = file.all("partition", line -> {
            Matcher parts = PackFile.match(PARTITION, line, "month 1..12\" or \"service yellow|green");
            boolean number = parts.group(2) != null;
            return new Parameter(
                    TableName.plainName("column", parts.group(1)),
                    number ? Parameter.Type.INTEGER : Parameter.Type.CHOICE,
                    line.substring(parts.end(1)).strip(),
                    parts.group(number ? 2 : 3));
        });
        file.required("files");
        return new FileNames(
                file.list("files", pattern -> {
                    partitions.stream()
                            .filter(partition -> !pattern.contains("{" + partition.name() + "}"))
                            .findFirst()
                            .ifPresent(partition -> {
                                throw new Failure("The files' names must hold {" + partition.name() + "}.");
                            });
                    return pattern;
                }),
                partitions);
    }

    public List<Column> columns() {
        return partitions.stream()
                .map(partition ->
                        new Column(partition.name(), partition.type() == Parameter.Type.INTEGER ? "int" : "string"))
                .toList();
    }

    /** The partition that a file of this name holds, in any letter case, if it is one of these files. */
    public Optional<Partition> partitionOf(String fileName) {
        for (String pattern : patterns) {
            String regex = PIECE.matcher(pattern).replaceAll(piece -> Matcher.quoteReplacement(regex(piece.group())));
            Matcher name = Pattern.compile(regex, Pattern.CASE_INSENSITIVE).matcher(fileName);
            if (name.matches()) {
                return Optional.of(new Partition(IntStream.range(0, partitions.size())
                        .mapToObj(i -> new Partition.Value(
                                columns().get(i), checked(partitions.get(i), name.group("p" + i), fileName)))
                        .toList()));
            }
        }
        return Optional.empty();
    }

    private String regex(String piece) {
        for (int i = 0; i < partitions.size(); i++) {
            Parameter key = partitions.get(i);
            if (piece.equals("{" + key.name() + "}")) {
                return "(?<p" + i + ">"
                        + (key.type() == Parameter.Type.INTEGER ? "(?<!\\d)\\d{1,9}(?!\\d)" : key.rule()) + ")";
            }
        }
        return piece.equals("*") ? ".*?" : Pattern.quote(piece);
    }

    private static String checked(Parameter partition, String value, String fileName) {
        try {
            return partition.check(value);
        } catch (BadRequest e) {
            throw new Failure("In the name " + fileName + ", " + e.getMessage(), e);
        }
    }

    @Override
    public String toString() {
        return String.join(" or ", patterns);
    }
}
