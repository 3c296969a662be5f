package forager.feature.editor;

import forager.core.job.Progress;
import forager.core.sql.Script;
import forager.core.sql.SqlDialect;
import forager.core.sql.TableName;
import forager.core.sql.Token;
import forager.engine.Catalog;
import forager.engine.Session;
import forager.engine.Warehouse;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Offers what could be typed at a caret. It reads only the catalog, and remembers what it has read. */
public final class Completer {
    private static final int MOST = 200;
    private static final String NAME = "(?:[\\p{L}\\w]+|`[^`]+`|\"[^\"]+\")";
    private static final Pattern TYPED = Pattern.compile("(?:(" + NAME + ")\\.)?([\\p{L}\\w]*)\\z");
    private static final Pattern TABLE_FOLLOWS =
            Pattern.compile("(?i)\\b(from|join|table|into|update|describe|use)\\s+\\z");
    private static final Pattern MENTION = Pattern.compile(
            "(?i)(?:\\b(?:from|join|table|into|update)\\s+|,\\s*)(?=(?:(%1$s)\\.)?(%1$s)(?:\\s+(?:as\\s+)?(%1$s))?)"
                    .formatted(NAME));

    /** @param text what is inserted */
    public record Suggestion(String text, String detail) {}

    /** @param from where the word that they would replace starts */
    public record Suggestions(int from, List<Suggestion> all) {}

    private record Mention(TableName table, String alias) {}

    private final Warehouse warehouse;
    private final Map<Object, List<Suggestion>> known = new ConcurrentHashMap<>();

    public Completer(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    /** For when the warehouse's tables have changed. */
    public void forget() {
        known.clear();
    }

    /** @param database the session's current one, if that is not the connection's own */
    public Suggestions at(String script, int caret, Optional<String> database, Progress progress) {
        SqlDialect dialect = warehouse.dialect();
        List<Token> before = Token.scan(script.substring(0, caret) + " ", dialect);
        Matcher typed = TYPED.matcher(script).region(Math.max(0, caret - 300), caret);
        if (before.get(before.size() - 1).kind() != Token.Kind.CODE || !typed.find()) {
            return new Suggestions(caret, List.of());
        }
        Lookup lookup = new Lookup(progress);
        String current = database.orElseGet(() -> lookup.of(
                        "current", catalog -> Stream.of(new Suggestion(catalog.currentDatabase(), "")))
                .get(0)
                .text());
        List<Mention> mentions = lookup.mentions(
                Script.statementAt(script, dialect, caret)
                        .map(Script.Statement::sql)
                        .orElse(""),
                current);
        Stream<Suggestion> candidates;
        if (typed.group(1) != null) {
            String owner = unquoted(typed.group(1));
            candidates = Stream.concat(
                    mentions.stream()
                            .filter(each -> each.alias().equals(owner)
                                    || each.table().table().equals(owner))
                            .flatMap(lookup::columns),
                    lookup.tables(owner));
        } else if (TABLE_FOLLOWS
                .matcher(script)
                .region(Math.max(0, typed.start() - 300), typed.start())
                .find()) {
            candidates = Stream.concat(lookup.tables(current), lookup.databases());
        } else {
            candidates = Stream.of(
                            mentions.stream().flatMap(lookup::columns),
                            Syntax.KEYWORDS.stream()
                                    .map(word -> new Suggestion(word.toUpperCase(Locale.ROOT), "keyword")),
                            lookup.functions(),
                            lookup.tables(current),
                            lookup.databases())
                    .flatMap(Function.identity());
        }
        String start = typed.group(2).toLowerCase(Locale.ROOT);
        return new Suggestions(
                typed.start(2),
                candidates
                        .filter(each -> unquoted(each.text()).startsWith(start))
                        .distinct()
                        .limit(MOST)
                        .toList());
    }

    private static String unquoted(String name) {
        return name.replaceAll("^[`\"]|[`\"]$", "").toLowerCase(Locale.ROOT);
    }

    private final class Lookup {
        private final Progress progress;

        Lookup(Progress progress) {
            this.progress = progress;
        }

        List<Suggestion> of(Object key, Function<Catalog, Stream<Suggestion>> read) {
            List<Suggestion> found = known.get(key);
            if (found == null) {
                try (Session session = warehouse.open(progress)) {
                    found = read.apply(session.catalog()).toList();
                }
                known.put(key, found);
            }
            return found;
        }

        /** Only those that name a table which exists. */
        List<Mention> mentions(String statement, String current) {
            return MENTION.matcher(statement)
                    .results()
                    .map(found -> new Mention(
                            new TableName(
                                    found.group(1) == null ? current : unquoted(found.group(1)),
                                    unquoted(found.group(2))),
                            found.group(3) == null ? "" : unquoted(found.group(3))))
                    .distinct()
                    .filter(mention -> has(
                            tables(mention.table().database()), mention.table().table()))
                    .toList();
        }

        private static boolean has(Stream<Suggestion> names, String name) {
            return names.anyMatch(each -> unquoted(each.text()).equals(name));
        }

        Stream<Suggestion> databases() {
            return of("databases", catalog -> catalog.databases().stream().map(name -> name(name, "database")))
                    .stream();
        }

        Stream<Suggestion> tables(String database) {
            return has(databases(), database)
                    ? of(
                            List.of(database),
                            catalog -> catalog.tables(database).stream()
                                    .map(entry -> name(entry.name().table(), entry.view() ? "view" : "table")))
                            .stream()
                    : Stream.empty();
        }

        Stream<Suggestion> columns(Mention mention) {
            return of(
                    mention.table(),
                    catalog -> catalog.find(mention.table()).stream()
                            .flatMap(table -> table.allColumns().stream())
                            .map(column -> name(column.name(), column.type().toLowerCase(Locale.ROOT))))
                    .stream();
        }

        Stream<Suggestion> functions() {
            return of(
                    "functions",
                    catalog -> catalog.functions().stream()
                            .filter(name -> name.matches("[a-z]\\w+"))
                            .map(name -> new Suggestion(name + "(", "function")))
                    .stream();
        }

        private Suggestion name(String name, String detail) {
            return new Suggestion(PlainNames.quotedIfNeeded(name, warehouse.dialect()), detail);
        }
    }
}
