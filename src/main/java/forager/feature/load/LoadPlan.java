package forager.feature.load;

import static java.util.Objects.requireNonNull;

import forager.core.data.Column;
import forager.core.job.BadRequest;
import forager.core.job.Consent;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import forager.core.sql.SqlDialect;
import forager.core.sql.TableName;
import forager.engine.Catalog;
import forager.engine.ConsentNeededException;
import forager.engine.Origin;
import forager.engine.Partition;
import forager.engine.Provenance;
import forager.engine.Session;
import forager.engine.Table;
import forager.engine.TableContents;
import forager.engine.TableLoad;
import forager.engine.TableOwnership;
import forager.engine.WritePermit;
import forager.feature.pack.Pack;
import forager.feature.pack.RawTable;
import forager.files.ReadOption;
import forager.tables.GeneratedData;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Which tables a load may write, and what each file would do to its partition. */
final class LoadPlan {
    /**
     * A partition that is there already.
     *
     * @param contents absent if it is to be replaced whatever it holds
     * @param annotated whether it has values in a column that the user has added
     */
    private record Present(Optional<TableContents> contents, boolean annotated) {}

    /** @param comparison of the partition's rows with the file */
    private record Decision(Provenance.Comparison comparison, boolean needsConsent) {}

    private final String database;
    private final SqlDialect dialect;
    private final TableOwnership.Data data;
    private final Consent consent;
    private final Map<RawTable, WritePermit> permits = new LinkedHashMap<>();
    private final Map<LoadSource.Input, Present> present = new HashMap<>();
    private final Map<LoadSource.Input, Decision> decisions = new LinkedHashMap<>();

    /** A table that has no files is created empty if it is missing, so that the pack's queries run, and otherwise left alone. */
    LoadPlan(
            Pack pack, LoadRequest request, List<? extends LoadSource.Input> inputs, Consent consent, Session session) {
        this.database = request.database();
        this.dialect = session.dialect();
        this.data = request.isGenerated() ? TableOwnership.Data.GENERATED : TableOwnership.Data.REAL;
        this.consent = consent;
        Catalog catalog = session.catalog();
        for (RawTable table : pack.tables()) {
            List<? extends LoadSource.Input> own =
                    inputs.stream().filter(input -> input.table().equals(table)).toList();
            if (!own.isEmpty() || catalog.find(name(table)).isEmpty()) {
                session.writer().requireRights(name(table));
                session.writer().recover(name(table));
                WritePermit permit = WritePermit.of(catalog, name(table), TableOwnership.Role.LOADED);
                permits.put(table, permit);
                permit.existing().ifPresent(existing -> {
                    checkColumns(
                            existing,
                            dialect.inParquet(table.columns()),
                            table.files().columns());
                    measure(table, existing, own, session);
                });
            }
        }
        List<TableName> tables = pack.tables().stream().map(this::name).toList();
        if (data == TableOwnership.Data.REAL && GeneratedData.of(catalog, tables) == TableOwnership.Data.GENERATED) {
            throw new BadRequest(
                    "This pack's tables in " + database + " hold generated data. Choose another database.");
        }
    }

    private void measure(RawTable table, Table existing, List<? extends LoadSource.Input> inputs, Session session) {
        Set<String> there = session.catalog().partitions(existing).stream()
                .map(Partition::key)
                .collect(Collectors.toSet());
        List<? extends LoadSource.Input> found = inputs.stream()
                .filter(input -> input.partition().values().isEmpty()
                        || there.contains(input.partition().key()))
                .toList();
        List<Partition> scanned = consent.isGiven()
                ? List.of()
                : found.stream().map(LoadSource.Input::partition).toList();
        int own = table.columns().size();
        List<Column> added = existing.columns().subList(own, existing.columns().size());
        Map<Partition, TableContents> measured = TableContents.ofPartitions(
                session, existing.name(), scanned, existing.columns().subList(0, own));
        Map<Partition, TableContents> additions =
                TableContents.ofPartitions(session, existing.name(), added.isEmpty() ? List.of() : scanned, added);
        for (LoadSource.Input input : found) {
            TableContents held = measured.get(input.partition());
            TableContents addition = additions.get(input.partition());
            // A table that was made empty, for lack of files, has nothing to replace.
            if (!input.partition().values().isEmpty()
                    || (held != null && held.rows() > 0)
                    || !recorded(input).equals(Provenance.UNKNOWN)) {
                boolean annotated =
                        addition != null && addition.counts().stream().skip(1).anyMatch(count -> count > 0);
                present.put(input, new Present(Optional.ofNullable(held), annotated));
            }
        }
    }

    /** Columns that the user has added at the end stay, and are NULL in the rows that are loaded. */
    private static void checkColumns(Table existing, List<Column> columns, List<Column> partitions) {
        Function<List<Column>, List<String>> shape = all ->
                all.stream().map(column -> column.name() + " " + column.kind()).toList();
        if (Collections.indexOfSubList(shape.apply(existing.columns()), shape.apply(columns)) != 0
                || !shape.apply(existing.partitionColumns()).equals(shape.apply(partitions))) {
            throw new Failure("The columns of " + existing.name()
                    + " are not the ones that this pack loads. Drop the table, or choose another database.");
        }
    }

    TableName name(RawTable table) {
        return new TableName(database, table.name());
    }

    Map<RawTable, WritePermit> permits() {
        return permits;
    }

    private Provenance recorded(LoadSource.Input input) {
        return requireNonNull(permits.get(input.table()))
                .recorded(input.partition().key());
    }

    /** Compares a file with what its partition holds. Its origin takes a pass over the file, so it is asked for only if it matters. */
    void decide(LoadSource.Input input, Supplier<Origin> origin) {
        Provenance recorded = recorded(input);
        Present held = present.get(input);
        Provenance.Comparison comparison;
        // Finishing a switch that was interrupted replaces nothing that the user has not agreed to.
        if (held == null || (recorded.switching() && recorded.equals(Provenance.switchingTo(origin.get())))) {
            comparison = Provenance.Comparison.ABSENT;
        } else if (held.annotated()) {
            comparison = Provenance.Comparison.EDITED;
        } else if (held.contents().isEmpty() || !recorded.origin().isKnown()) {
            comparison = Provenance.Comparison.OTHER;
        } else {
            // A last line is given for one file, and still holds when its folder is loaded.
            Origin wanted = origin.get();
            String lastLine = ReadOption.LAST_LINE.toString();
            wanted = wanted.get(lastLine).isEmpty()
                    ? wanted.with(lastLine, recorded.origin().get(lastLine))
                    : wanted;
            comparison =
                    recorded.against(Provenance.of(wanted, ""), held.contents().get());
            // An option that another file needs may change nothing in this one.
            if (comparison == Provenance.Comparison.OTHER
                    && !recorded.switching()
                    && wanted.get("files").equals(recorded.origin().get("files"))) {
                comparison = Provenance.Comparison.UNVERIFIED;
            }
        }
        boolean disposable = data == TableOwnership.Data.GENERATED && recorded.isVerifiable();
        boolean needsConsent = comparison == Provenance.Comparison.EDITED
                || (comparison == Provenance.Comparison.OTHER && !disposable);
        decisions.put(input, new Decision(comparison, needsConsent));
    }

    /** Call this after {@link #decide} for every file. */
    void askToReplace() {
        List<String> reasons = new ArrayList<>();
        if (!asked(Provenance.Comparison.OTHER).isEmpty()) {
            reasons.add("Other rows than these files' are already in "
                    + Quantities.some(asked(Provenance.Comparison.OTHER)) + ".");
        }
        if (!asked(Provenance.Comparison.EDITED).isEmpty()) {
            reasons.add("The rows in " + Quantities.some(asked(Provenance.Comparison.EDITED))
                    + " have been changed since Forager loaded them.");
        }
        if (!reasons.isEmpty()) {
            consent.require(String.join(" ", reasons));
        }
    }

    private List<String> asked(Provenance.Comparison comparison) {
        return decisions.entrySet().stream()
                .filter(each -> each.getValue().equals(new Decision(comparison, true)))
                .map(each -> (name(each.getKey().table()) + " " + each.getKey().partition()).strip())
                .toList();
    }

    private Provenance.Comparison comparison(LoadSource.Input input) {
        return requireNonNull(decisions.get(input)).comparison();
    }

    /** Rows that may be the file's already are written too, which is the only way to compare them. */
    boolean writes(LoadSource.Input input) {
        return comparison(input) != Provenance.Comparison.SAME;
    }

    LoadReport.Change change(LoadSource.Input input) {
        return switch (comparison(input)) {
            case ABSENT -> LoadReport.Change.LOADED;
            case SAME, UNVERIFIED -> LoadReport.Change.UNCHANGED;
            case EDITED, OTHER -> LoadReport.Change.REPLACED;
        };
    }

    TableLoad.Part part(LoadSource.Input input, String location, LoadJournal.Staged rows) {
        boolean unverified = comparison(input) == Provenance.Comparison.UNVERIFIED;
        Optional<TableContents> mustEqual =
                unverified ? requireNonNull(present.get(input)).contents() : Optional.empty();
        Origin origin = Origin.decode(rows.origin());
        return new TableLoad.Part(input.partition(), origin, location, rows.counts(), rows.brokenRows(), mustEqual);
    }

    TableLoad load(RawTable table, String location, TableName workingTable, List<TableLoad.Part> parts) {
        WritePermit permit = requireNonNull(permits.get(table));
        List<Column> columns = dialect.inParquet(table.columns());
        return new TableLoad(permit, columns, table.files().columns(), location, workingTable, parts, data);
    }

    /** What the earlier load left out of a file that is not loaded again; empty if nothing. */
    String omitted(LoadSource.Input input) {
        return writes(input) ? "" : recorded(input).description();
    }

    /** Runs the switch. If rows that might have been the files' turn out to differ, it asks, and runs it again. */
    void switchIn(Runnable switching) {
        try {
            switching.run();
        } catch (ConsentNeededException e) {
            decisions.replaceAll((input, decision) -> decision.comparison() == Provenance.Comparison.UNVERIFIED
                    ? new Decision(Provenance.Comparison.EDITED, true)
                    : decision);
            consent.require(e.getMessage());
            switching.run();
        }
    }
}
