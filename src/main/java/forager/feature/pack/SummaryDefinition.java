package forager.feature.pack;

import static java.util.stream.Collectors.joining;

import forager.core.job.Failure;
import forager.core.sql.SqlDialect;
import forager.engine.Dialects;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A table's rows, cut down to the columns that an overview groups by. Explorations read it with a column {@code n}, which
 * is 1 in the warehouse, and the number of equal rows once those have been counted. So they give the same answer from both.
 */
public record SummaryDefinition(String name, Template query, Signature signature, Optional<Split> split) {
    static final Set<String> KEYS = Set.of("partition");
    private static final Pattern SPLIT = Pattern.compile("(\\w+)\\s+(\\w+)\\s*\\.\\.\\s*(\\w+)");
    private static final Pattern USE = Pattern.compile("(\\w+)(?:\\s+by\\s+(\\w+(?:\\s*,\\s*\\w+)*))?");

    /** A column of whole numbers, and the two parameters that bound it. */
    public record Split(String column, Parameter first, Parameter last) {
        public Span whole() {
            return new Span(first.least().orElseThrow(), last.most().orElseThrow());
        }

        public Span in(Arguments arguments) {
            return new Span(Long.parseLong(arguments.get(first.name())), Long.parseLong(arguments.get(last.name())));
        }
    }

    /** Both ends belong to it. */
    public record Span(long first, long last) {}

    /** What an exploration reads of a summary, besides its partition column. */
    public record Use(SummaryDefinition summary, List<String> keys) {
        static Use parse(String declaration, Map<String, SummaryDefinition> all) {
            Matcher parts = PackFile.match(USE, declaration.toLowerCase(Locale.ROOT), "fares by medallion, tip_class");
            return new Use(
                    Optional.ofNullable(all.get(parts.group(1)))
                            .orElseThrow(() -> new Failure("There is no file summaries/" + parts.group(1) + ".hql.")),
                    parts.group(2) == null ? List.of() : List.of(parts.group(2).split("\\s*,\\s*", -1)));
        }

        /** @param counted the table that holds the counted rows, or none for the warehouse's own */
        String relation(SqlDialect dialect, Arguments arguments, Optional<String> counted, String condition) {
            String select = summary.columns(keys)
                    .map(key -> dialect.quoteIdentifier(key) + ", ")
                    .collect(joining());
            String from =
                    counted.isPresent() ? "n FROM " + counted.get() : "1 AS n FROM " + summary.rows(dialect, arguments);
            String where = summary.where(dialect, summary.split.map(split -> split.in(arguments)));
            return "(SELECT " + select + from + where
                    + (condition.isEmpty() ? "" : (where.isEmpty() ? " WHERE " : " AND ") + condition) + ") "
                    + dialect.quoteIdentifier(summary.name);
        }
    }

    static SummaryDefinition from(PackFile file, Signature signature, Fragments fragments) {
        if (!file.name().matches("[a-z]\\w*") || signature.has(file.name())) {
            throw new Failure(
                    "A summary's name has lower-case letters, digits and underscores, and is no parameter's.");
        }
        SummaryDefinition summary = new SummaryDefinition(
                file.name(), new Template(file.body(), fragments), signature, file.optional("partition", line -> {
                    Matcher parts = PackFile.match(SPLIT, line, "month first_month..last_month");
                    Split split =
                            new Split(parts.group(1), signature.get(parts.group(2)), signature.get(parts.group(3)));
                    if (split.first.least().isEmpty() || split.last.most().isEmpty()) {
                        throw new Failure("Both parameters must be months, or integers with a min and a max.");
                    }
                    return split;
                }));
        Dialects.ALL.stream().forEach(dialect -> summary.rows(dialect, signature.bind(Map.of())));
        return summary;
    }

    /** What goes after FROM. */
    public String rows(SqlDialect dialect, Arguments arguments) {
        return "(\n"
                + query.render(dialect, signature.bindKnown(arguments.values()).toSql(dialect)) + "\n) each_row";
    }

    public Stream<String> columns(Collection<String> keys) {
        return Stream.concat(split.map(Split::column).stream(), keys.stream()).distinct();
    }

    public String where(SqlDialect dialect, Optional<Span> span) {
        return span.map(each -> " WHERE " + dialect.quoteIdentifier(split.orElseThrow().column) + " BETWEEN "
                        + each.first + " AND " + each.last)
                .orElse("");
    }
}
