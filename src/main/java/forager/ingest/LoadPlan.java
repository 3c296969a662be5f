package forager.ingest;

import static java.util.Objects.requireNonNull;

import forager.job.BadRequest;
import forager.job.Consent;
import forager.job.Failure;
import forager.job.Quantities;
import forager.pack.Pack;
import forager.pack.RawTable;
import forager.script.TableName;
import forager.warehouse.Catalog;
import forager.warehouse.Claim;
import forager.warehouse.Column;
import forager.warehouse.ConsentNeeded;
import forager.warehouse.Contents;
import forager.warehouse.GeneratedData;
import forager.warehouse.Mark;
import forager.warehouse.Origin;
import forager.warehouse.Partition;
import forager.warehouse.Provenance;
import forager.warehouse.Session;
import forager.warehouse.Table;
import forager.warehouse.TableLoad;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Which tables a load may write, and what each file would do to its partition. */
final class LoadPlan {
    private record Slot(String table, Partition partition) {}

    /** @param standing of the rows that the partition has */
    private record Decision(Origin origin, Provenance.Standing standing, boolean needsConsent) {}

    private final String database;
    private final Mark.Data data;
    private final Consent consent;
    private final Map<RawTable, Claim> claims = new LinkedHashMap<>();

    /** The partitions that the load has a file for and that are there already. */
    private final Set<Slot> present = new HashSet<>();

    /** What those hold, unless they are to be replaced whatever it is. */
    private final Map<Slot, Contents> contents = new HashMap<>();

    /** Those with values in a column that the user has added. */
    private final Set<Slot> annotated = new HashSet<>();

    private final Map<Slot, Decision> decisions = new LinkedHashMap<>();

    /** A table that has no files is created empty if it is missing, so that the pack's queries run, and otherwise left alone. */
    LoadPlan(
            Pack pack,
            LoadRequest request,
            Map<RawTable, List<Partition>> withFiles,
            Consent consent,
            Session session) {
        this.database = request.database();
        this.data = request.isGenerated() ? Mark.Data.GENERATED : Mark.Data.REAL;
        this.consent = consent;
        Catalog catalog = session.catalog();
        for (RawTable table : pack.tables()) {
            if (withFiles.containsKey(table) || catalog.find(name(table)).isEmpty()) {
                Claim claim = Claim.of(catalog, name(table), Mark.Role.LOADED);
                claims.put(table, claim);
                claim.existing().ifPresent(existing -> {
                    checkColumns(
                            existing,
                            RawReader.storedColumns(table, session.dialect()),
                            table.files().columns());
                    measure(table, existing, withFiles.getOrDefault(table, List.of()), session);
                });
            }
        }
        List<TableName> tables = pack.tables().stream().map(this::name).toList();
        if (data == Mark.Data.REAL && GeneratedData.of(catalog, tables) == Mark.Data.GENERATED) {
            throw new BadRequest(
                    "This pack's tables in " + database + " hold generated data. Choose another database.");
        }
    }

    private void measure(RawTable table, Table existing, List<Partition> wanted, Session session) {
        Set<String> there = session.catalog().partitions(existing).stream()
                .map(Partition::key)
                .collect(Collectors.toSet());
        List<Partition> found = wanted.stream()
                .filter(partition -> partition.values().isEmpty() || there.contains(partition.key()))
                .toList();
        List<Partition> scanned = consent.isGiven() ? List.of() : found;
        int own = table.columns().size();
        Map<Partition, Contents> measured = Contents.ofPartitions(
                session, existing.name(), scanned, existing.columns().subList(0, own));
        List<Column> added = existing.columns().subList(own, existing.columns().size());
        Contents.ofPartitions(session, existing.name(), added.isEmpty() ? List.of() : scanned, added)
                .forEach((partition, values) -> {
                    if (values.counts().stream().skip(1).anyMatch(count -> count > 0)) {
                        annotated.add(new Slot(table.name(), partition));
                    }
                });
        for (Partition partition : found) {
            Slot slot = new Slot(table.name(), partition);
            Contents held = measured.get(partition);
            if (held != null) {
                contents.put(slot, held);
            }
            // A table that was made empty, for lack of files, has nothing to replace.
            if (!partition.values().isEmpty()
                    || (held != null && held.rows() > 0)
                    || !recorded(table, partition).equals(Provenance.UNKNOWN)) {
                present.add(slot);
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

    Map<RawTable, Claim> claims() {
        return claims;
    }

    Mark.Data data() {
        return data;
    }

    private Provenance recorded(RawTable table, Partition partition) {
        return requireNonNull(claims.get(table)).recorded(partition.key());
    }

    /** Compares a file with what its partition holds. */
    void add(RawTable table, Partition partition, Origin origin) {
        Slot slot = new Slot(table.name(), partition);
        Provenance recorded = recorded(table, partition);
        Contents held = contents.get(slot);
        Provenance.Standing standing;
        // Finishing a switch that was interrupted replaces nothing that the user has not agreed to.
        if (!present.contains(slot) || recorded.equals(Provenance.switchingTo(origin))) {
            standing = Provenance.Standing.ABSENT;
        } else if (annotated.contains(slot)) {
            standing = Provenance.Standing.EDITED;
        } else if (held == null || !recorded.origin().isKnown()) {
            standing = Provenance.Standing.OTHER;
        } else {
            standing = recorded.against(Provenance.of(origin, ""), held);
        }
        boolean disposable = data == Mark.Data.GENERATED && recorded.isVerifiable();
        decisions.put(
                slot,
                new Decision(
                        origin,
                        standing,
                        standing == Provenance.Standing.EDITED
                                || (standing == Provenance.Standing.OTHER && !disposable)));
    }

    /** Once every file has been added. */
    void askToReplace() {
        List<String> reasons = new ArrayList<>();
        if (!asked(Provenance.Standing.OTHER).isEmpty()) {
            reasons.add("Other rows than these files' are already in "
                    + Quantities.some(asked(Provenance.Standing.OTHER)) + ".");
        }
        if (!asked(Provenance.Standing.EDITED).isEmpty()) {
            reasons.add("The rows in " + Quantities.some(asked(Provenance.Standing.EDITED))
                    + " have been changed since Forager loaded them.");
        }
        if (!reasons.isEmpty()) {
            consent.require(String.join(" ", reasons));
        }
    }

    private List<String> asked(Provenance.Standing standing) {
        return decisions.entrySet().stream()
                .filter(each ->
                        each.getValue().needsConsent() && each.getValue().standing() == standing)
                .map(each -> (database + "." + each.getKey().table() + " "
                                + each.getKey().partition())
                        .strip())
                .toList();
    }

    private Decision decision(RawTable table, Partition partition) {
        return requireNonNull(decisions.get(new Slot(table.name(), partition)));
    }

    /** Rows that may be the file's already are written too, which is the only way to compare them. */
    boolean writes(RawTable table, Partition partition) {
        return decision(table, partition).standing() != Provenance.Standing.SAME;
    }

    LoadReport.Change change(RawTable table, Partition partition) {
        return switch (decision(table, partition).standing()) {
            case ABSENT -> LoadReport.Change.LOADED;
            case SAME, UNVERIFIED -> LoadReport.Change.UNCHANGED;
            case EDITED, OTHER -> LoadReport.Change.REPLACED;
        };
    }

    TableLoad.Part part(RawTable table, Partition partition, String location, Journal.Staged rows) {
        Decision decision = decision(table, partition);
        return new TableLoad.Part(
                partition,
                decision.origin(),
                location,
                rows.counts(),
                rows.brokenRows(),
                Optional.ofNullable(
                        decision.standing() == Provenance.Standing.UNVERIFIED
                                ? contents.get(new Slot(table.name(), partition))
                                : null));
    }

    /** What the earlier load left out of a file that is not loaded again; empty if nothing. */
    String omitted(RawTable table, Partition partition) {
        return writes(table, partition) ? "" : recorded(table, partition).description();
    }

    /** Runs the switch. If rows that might have been the files' turn out to differ, it asks, and runs it again. */
    void switchIn(Runnable switching) {
        try {
            switching.run();
        } catch (ConsentNeeded e) {
            decisions.replaceAll((slot, decision) -> decision.standing() == Provenance.Standing.UNVERIFIED
                    ? new Decision(decision.origin(), Provenance.Standing.EDITED, true)
                    : decision);
            consent.require(e.getMessage());
            switching.run();
        }
    }
}
