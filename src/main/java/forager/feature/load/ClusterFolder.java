package forager.feature.load;

import static forager.engine.Dialects.HIVE;
import static java.util.stream.Collectors.joining;

import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.data.RowSink;
import forager.core.home.Digests;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import forager.core.sql.TableName;
import forager.engine.Partition;
import forager.engine.Session;
import forager.feature.pack.Pack;
import forager.feature.pack.RawTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A folder of raw files that the cluster sees, read in place through a temporary table of its lines. */
final class ClusterFolder {
    /** The counts of one file's good and broken rows. */
    record Tally(List<Long> counts, long broken, String example) {}

    private final Session session;
    private final String address;
    private final String lines;
    private final List<String> ignored = new ArrayList<>();
    private String separator = ",";

    /** @param name the table of its lines */
    ClusterFolder(Session session, String address, TableName name) {
        this.session = session;
        this.address = address;
        this.lines = HIVE.quoteIdentifier(name);
    }

    List<String> ignored() {
        return ignored;
    }

    /** Files in subfolders, which some servers read too, get a slash in their name and so match nothing. */
    private String namedLines() {
        String folder = address.replaceFirst("^\\w+://[^/]*", "").replaceAll("/$", "");
        String name = "regexp_extract(INPUT__FILE__NAME, "
                + HIVE.quoteLiteral("^\\w+:(?://[^/]*)?.*?" + Pattern.quote(folder) + "/(.*)$") + ", 1)";
        return "(SELECT " + name + " AS file, BLOCK__OFFSET__INSIDE__FILE AS place, line FROM " + lines
                + " WHERE NOT line RLIKE '^[\\\\s,;|]*$') named";
    }

    private String splitLines() {
        return "(SELECT file, place, line, split(trim(line), "
                + HIVE.quoteLiteral(" *" + Pattern.quote(separator) + " *") + ") AS fields FROM " + namedLines()
                + ") parted";
    }

    /** One scan: the pack's files, with each one's header and a checksum of its lines. */
    List<ClusterFile> listFiles(Pack pack) {
        Result found = session.query("SELECT file, count(*), sum(crc32(line)), " + ClusterHeader.finding(pack)
                + " FROM " + namedLines() + " GROUP BY file");
        Map<String, ClusterFile> files = new TreeMap<>();
        Set<String> separators = new HashSet<>();
        for (Row row : found.rows()) {
            String name = row.text(0);
            for (RawTable table : name.contains("/") ? List.<RawTable>of() : pack.tables()) {
                Partition partition = table.files()
                        .partitionOf(name.replaceFirst("\\.gz$", ""))
                        .orElse(null);
                if (partition != null) {
                    ClusterHeader header = ClusterHeader.parse(row.text(3));
                    header.separator().ifPresent(separators::add);
                    String source = Digests.of(row.count(1) + " lines with checksum " + row.count(2));
                    ClusterFile other = files.put(
                            partition + " " + table.name(),
                            new ClusterFile(
                                    name, table, partition, source, header.place(), header.fields(name, table)));
                    if (other != null) {
                        throw new Failure(other.name() + " and " + name + " both hold " + table.name() + " "
                                + other.partition() + ".");
                    }
                }
            }
            if (files.values().stream().noneMatch(file -> file.name().equals(name))) {
                ignored.add(name);
            }
        }
        if (files.isEmpty()) {
            throw new Failure("The cluster finds no files named "
                    + pack.fileNames() + ", plain or gzipped, in "
                    + address + (ignored.isEmpty() ? "." : ". It finds " + Quantities.some(ignored) + "."));
        }
        if (separators.size() > 1) {
            throw new Failure(
                    "The files in " + address + " have different separators. Load them from separate folders.");
        }
        separator = separators.isEmpty() ? "," : separators.iterator().next();
        return files.values().stream()
                .sorted(Comparator.comparing(ClusterFile::partition))
                .toList();
    }

    /** Files with the same table and header are taken apart by the same expressions. */
    private static String byLayout(List<ClusterFile> files, Function<ClusterFile, String> expression) {
        Map<String, List<ClusterFile>> groups =
                files.stream().collect(Collectors.groupingBy(expression, TreeMap::new, Collectors.toList()));
        return groups.entrySet().stream()
                .map(group -> " WHEN file IN ("
                        + group.getValue().stream()
                                .map(file -> HIVE.quoteLiteral(file.name()))
                                .collect(joining(", ")) + ") THEN " + group.getKey())
                .collect(joining("", "CASE", " END"));
    }

    /** The files' lines, each with its {@code problem}. */
    private String linesWithProblems(List<ClusterFile> files) {
        return "(SELECT file, line, fields, " + byLayout(files, ClusterFile::problem) + " AS problem FROM "
                + splitLines() + " WHERE "
                + files.stream().map(ClusterFile::isMine).collect(joining(" OR ")) + ") judged";
    }

    /** One scan. */
    Map<ClusterFile, Tally> tally(List<ClusterFile> files) {
        int widest = files.stream()
                .mapToInt(file -> file.table().columns().size())
                .max()
                .orElseThrow();
        StringBuilder query = new StringBuilder(
                "SELECT file, count(problem), min(concat(problem, '. It reads \"', substr(line, 1, 200), '\".')), count(*) - count(problem)");
        for (int i = 0; i < widest; i++) {
            int index = i;
            String present = byLayout(
                    files,
                    file -> index < file.table().columns().size()
                            ? file.value(file.table().columns().get(index)) + " IS NOT NULL"
                            : "false");
            query.append(", count(if(problem IS NULL AND ").append(present).append(", 1, NULL))");
        }
        Map<String, Row> rows =
                session.query(query + " FROM " + linesWithProblems(files) + " GROUP BY file").rows().stream()
                        .collect(Collectors.toMap(row -> row.text(0), Function.identity()));
        Map<ClusterFile, Tally> tallies = new LinkedHashMap<>();
        for (ClusterFile file : files) {
            Row row = rows.getOrDefault(file.name(), Row.of(new Object[widest + 4]));
            List<Long> counts =
                    row.counts().subList(3, 4 + file.table().columns().size());
            tallies.put(file, new Tally(counts, row.count(1), row.text(2)));
        }
        return tallies;
    }

    /** One scan. */
    void sendBrokenRows(List<ClusterFile> files, RowSink sink) {
        session.run(
                "SELECT file, problem, line AS text FROM " + linesWithProblems(files) + " WHERE problem IS NOT NULL",
                sink);
    }

    /** One scan, which writes each file's good rows to its partition of a working table. */
    void copy(List<ClusterFile> files, Function<RawTable, TableName> workingTable) {
        StringBuilder sql = new StringBuilder("FROM " + linesWithProblems(files));
        for (ClusterFile file : files) {
            String table = HIVE.quoteIdentifier(workingTable.apply(file.table()));
            String values = file.table().columns().stream().map(file::value).collect(joining(", "));
            sql.append("\nINSERT OVERWRITE TABLE %s PARTITION (%s) SELECT %s WHERE file = %s AND problem IS NULL"
                    .formatted(table, file.partition().specification(), values, HIVE.quoteLiteral(file.name())));
        }
        session.execute(sql.toString());
    }
}
