package forager;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.tngtech.archunit.core.domain.JavaModifier;
import forager.core.home.JsonFile;
import forager.core.home.StoredFormat;
import forager.testing.MainClasses;
import forager.testing.Release;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds each kind of stored JSON to its format, whatever happens to the records behind it. */
class StoredFormatsTest {
    private static final Path SHAPES = Path.of("src/test/resources/stored-formats.txt");
    private static final Map<String, StoredFormat<?>> FORMATS = formats();

    /** By the name of the class that declares it. */
    private static Map<String, StoredFormat<?>> formats() {
        Map<String, StoredFormat<?>> formats = new TreeMap<>();
        MainClasses.CODE.stream()
                .flatMap(type -> type.getFields().stream())
                .filter(field -> field.getRawType().isEquivalentTo(StoredFormat.class)
                        && field.getModifiers().contains(JavaModifier.STATIC))
                .forEach(field -> formats.put(field.getOwner().getSimpleName(), valueOf(field.reflect())));
        return formats;
    }

    private static StoredFormat<?> valueOf(java.lang.reflect.Field field) {
        try {
            field.setAccessible(true);
            return (StoredFormat<?>) field.get(null);
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    @Test
    void noRecordChangesShapeWithoutANewFormat() throws IOException {
        String shapes = FORMATS.entrySet().stream()
                .map(each -> each.getKey() + ", format " + each.getValue().version() + "\n"
                        + String.join("\n", shape("  ", each.getValue().type())) + "\n")
                .collect(joining());
        Files.writeString(Path.of("target/stored-formats.txt"), shapes);
        assertThat(shapes)
                .as(
                        "A stored record has changed. Add a migration to its StoredFormat, then copy target/stored-formats.txt to "
                                + SHAPES)
                .isEqualTo(Files.readString(SHAPES));
    }

    private static List<String> shape(String path, java.lang.reflect.Type type) {
        if (type instanceof ParameterizedType generic) {
            return shape(
                    path + (generic.getRawType() == Map.class ? ".*" : "[]"),
                    generic.getActualTypeArguments()[generic.getActualTypeArguments().length - 1]);
        }
        Class<?> plain = (Class<?>) type;
        if (plain.isAnnotationPresent(JsonSubTypes.class)) {
            return Stream.of(plain.getAnnotation(JsonSubTypes.class).value())
                    .flatMap(kind -> shape(path + "<" + kind.name() + ">", kind.value()).stream())
                    .toList();
        }
        if (plain.isRecord()) {
            return Stream.of(plain.getRecordComponents())
                    .flatMap(part -> shape(path + "." + part.getName(), part.getGenericType()).stream())
                    .toList();
        }
        return List.of(path + " "
                + (plain.isEnum()
                        ? Stream.of(plain.getEnumConstants())
                                .map(each -> ((Enum<?>) each).name())
                                .collect(joining("|"))
                        : plain.getSimpleName()));
    }

    /** @param migrated the values that a migration rewrites, which ReleasedFilesTest looks at */
    @ParameterizedTest
    @CsvSource({
        "Settings, settings/settings.json, ''",
        "QueryHistory, settings/history.json, ''",
        "Recipes, settings/steps.json, ''",
        "Transfers, settings/transfers.json, ''",
        "Drafts, queries/*.json, ''",
        "LoadJournal, loads/*/journal.json, .*/source|/request/options/.*",
        "Overview, overviews/*/overview.json, /generated|.*/sql"
    })
    void everyValueOfTheFirstReleaseSurvivesReadingAndWriting(String owner, String glob, String migrated)
            throws IOException {
        Path home = Release.FOLDER.resolve("home");
        PathMatcher matcher = home.getFileSystem().getPathMatcher("glob:" + glob);
        List<Path> files;
        try (Stream<Path> all = Files.walk(home)) {
            files = all.filter(file -> matcher.matches(home.relativize(file))).toList();
        }
        assertThat(files).isNotEmpty();
        for (Path file : files) {
            ObjectNode stored = (ObjectNode) new ObjectMapper().readTree(file.toFile());
            Map<String, String> expected = values("", stored);
            expected.keySet().removeIf(path -> path.equals("/format") || path.matches(migrated));
            assertThat(values("", rewritten(FORMATS.get(owner), stored))).containsAllEntriesOf(expected);
        }
    }

    private static <T> ObjectNode rewritten(StoredFormat<T> format, ObjectNode stored) throws IOException {
        return format.write(format.read(stored, "a golden file"));
    }

    private static Map<String, String> values(String path, JsonNode node) {
        Map<String, String> values = new TreeMap<>();
        if (node.isValueNode()) {
            values.put(path, node.asText());
        }
        node.properties().forEach(field -> values.putAll(values(path + "/" + field.getKey(), field.getValue())));
        for (int i = 0; node.isArray() && i < node.size(); i++) {
            values.putAll(values(path + "/" + i, node.get(i)));
        }
        return values;
    }

    record Note(String text, boolean pinned) {}

    @Test
    void migrationsRunInOrderFromTheStoredFormatAndALaterFormatIsLeftAlone(@TempDir Path folder) throws IOException {
        StoredFormat<Note> format = StoredFormat.first(Note.class)
                .then(stored -> stored.set("text", stored.remove("body")))
                .then(stored -> stored.put("pinned", stored.get("text").asText().endsWith("!")));
        Path file = folder.resolve("note.json");
        JsonFile<Note> note = new JsonFile<>(() -> file, format, new Note("", false), Assertions::fail);

        Files.writeString(file, "{\"format\": 1, \"body\": \"now!\"}");
        assertThat(note.read()).isEqualTo(new Note("now!", true));
        assertThat(file).content().contains("\"format\" : 3");
        Files.writeString(file, "{\"format\": 2, \"text\": \"later\", \"colour\": \"red\"}");
        assertThat(note.read()).isEqualTo(new Note("later", false));
        Files.writeString(file, "{\"format\": 4}");
        assertThatThrownBy(note::read).hasMessageContaining("written by a newer Forager");
        assertThat(file).hasContent("{\"format\": 4}");
    }
}
