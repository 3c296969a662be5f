package forager.present.export;

import static forager.engine.Dialects.DUCKDB;

import forager.core.sql.TableName;
import forager.core.sql.Token;
import forager.engine.Catalog;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the files that DuckDB SQL reads, as far as its text and that of its views name them. */
final class FilesRead {
    private static final int LONGEST_PATH = 4096;
    private static final Pattern WORDS = Pattern.compile("[\\w.]++");
    private static final Pattern TAKES_FILES = Pattern.compile("(?i)(\\bread_\\w++\\s*+\\(\\s*+\\[?|\\bfrom)\\s*+\\z");

    private FilesRead() {}

    /** Looking for one file spares listing all that a pattern matches. */
    static boolean includes(Path file, List<String> statements, Catalog catalog) {
        Map<String, List<TableName>> views = catalog.databases().stream()
                .flatMap(database -> catalog.tables(database).stream())
                .filter(Catalog.Entry::view)
                .map(Catalog.Entry::name)
                .collect(Collectors.groupingBy(
                        view -> view.table().toLowerCase(Locale.ROOT), HashMap::new, Collectors.toList()));
        Deque<String> texts = new ArrayDeque<>(statements);
        while (!texts.isEmpty()) {
            for (String name : namesIn(texts.pop())) {
                if (names(name, file)) {
                    return true;
                }
                List<TableName> used =
                        views.remove(name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT));
                if (used != null) {
                    used.forEach(view -> texts.push(catalog.definition(view)));
                }
            }
        }
        return false;
    }

    /** DuckDB takes a file's name in either kind of quotes, or bare. A lone {@code *} is a file's only where one is expected. */
    private static List<String> namesIn(String sql) {
        List<String> names = new ArrayList<>();
        String code = "";
        for (Token token : Token.scan(sql, DUCKDB)) {
            String text = token.text();
            if (token.kind() == Token.Kind.CODE) {
                code = text.substring(Math.max(0, text.length() - 100));
                WORDS.matcher(text).results().forEach(word -> names.add(word.group()));
            } else if (token.kind() == Token.Kind.QUOTED && text.length() > 2 && text.length() < LONGEST_PATH) {
                String quote = text.substring(0, 1);
                String name = text.substring(1, text.length() - 1).replace(quote + quote, quote);
                if (!name.matches("[*?]+") || TAKES_FILES.matcher(code).find()) {
                    names.add(name);
                }
            }
        }
        return names;
    }

    private static boolean names(String name, Path file) {
        String path = name.replaceFirst("^file:(//)?", "")
                .replaceFirst("^~(?=/)", Matcher.quoteReplacement(System.getProperty("user.home")));
        try {
            int wildcard = path.replaceAll("[?\\[]", "*").indexOf('*');
            if (wildcard < 0) {
                return Files.exists(Path.of(path)) && Files.isSameFile(Path.of(path), file);
            }
            int fixed = path.replace(File.separatorChar, '/').lastIndexOf('/', wildcard) + 1;
            Path folder = Path.of(path.substring(0, fixed)).toRealPath();
            // To DuckDB, ** also stands for no folder at all.
            String pattern =
                    path.substring(fixed).replace(File.separatorChar, '/').replace("**/", "{**/,}");
            return file.toRealPath().startsWith(folder)
                    && file.getFileSystem()
                            .getPathMatcher("glob:" + pattern)
                            .matches(folder.relativize(file.toRealPath()));
        } catch (IOException | IllegalArgumentException notAPath) {
            return false;
        }
    }
}
