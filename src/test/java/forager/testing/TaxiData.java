package forager.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Raw files with their right answers. */
public enum TaxiData {
    EDGE(1),
    /** Public data, which is not part of the project. Its tests run with {@code -Dshared=FOLDER}. */
    REAL(5);

    public final int minTrips;

    TaxiData(int minTrips) {
        this.minTrips = minTrips;
    }

    public static Path shared() {
        assumeTrue(System.getProperty("shared") != null, "needs -Dshared");
        return Path.of(System.getProperty("shared"));
    }

    public Path files() {
        return this == EDGE ? Path.of("src/test/resources/taxi-edge/files") : shared().resolve("data/taxi-real");
    }

    public String expected(String name) throws IOException {
        Path folder = this == EDGE
                ? Path.of("src/test/resources/taxi-edge/expected")
                : shared().resolve("expected/taxi-real");
        return Files.readString(folder.resolve(name + ".csv")).replace("\r\n", "\n");
    }

    /** The header and the rows in any order, with numbers equal to within 1e-6. */
    public static void assertSameRows(String actual, String expected) {
        List<List<String>> got = rows(actual);
        List<List<String>> wanted = rows(expected);
        assertThat(got).hasSameSizeAs(wanted);
        for (int row = 0; row < wanted.size(); row++) {
            assertThat(got.get(row)).hasSameSizeAs(wanted.get(row));
            for (int column = 0; column < wanted.get(row).size(); column++) {
                String value = got.get(row).get(column);
                String right = wanted.get(row).get(column);
                boolean close = right.matches("-?\\d*\\.?\\d+")
                        && !value.isEmpty()
                        && Math.abs(Double.parseDouble(value) - Double.parseDouble(right)) <= 1e-6;
                if (!close) {
                    assertThat(value)
                            .as("%s of %s", wanted.get(0).get(column), wanted.get(row))
                            .isEqualTo(right);
                }
            }
        }
        assertThat(actual).as("empty text where NULL belongs").doesNotContain("\"\"");
    }

    private static List<List<String>> rows(String csv) {
        List<List<String>> rows = new ArrayList<>(CsvReader.builder().ofCsvRecord(csv).stream()
                .map(CsvRecord::getFields)
                .toList());
        rows.subList(1, rows.size())
                .sort(Comparator.comparing(
                        row -> row.subList(0, Math.min(6, row.size())).toString()));
        return rows;
    }
}
