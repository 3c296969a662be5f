package forager.ingest;

import static java.util.Objects.requireNonNull;

import forager.files.ReadOption;
import forager.job.BadRequest;
import forager.job.Consent;
import forager.job.Failure;
import forager.job.Quantities;
import forager.pack.Pack;
import forager.pack.RawTable;
import forager.script.Dialect;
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
    private record Present(Optional<Contents> contents, boolean annotated) {}

    /** @param standing of the rows that the partition has */
    private record Decision(Provenance.Standing standing, boolean needsConsent) {}

    private final String database;
    private final Dialect dialect;
    private final Mark.Data data;
    private final Consent consent;
    private final Map<RawTable, Claim> claims = new LinkedHashMap<>();
    private final Map<LoadSource.Input, Present> present = new HashMap<>();
    private final Map<LoadSource.Input, Decision> decisions = new LinkedHashMap<>();

    /** A table that has no files is created empty if it is missing, so that the pack's queries run, and otherwise left alone. */
    LoadPlan(
            Pack pack, LoadRequest request, List<? extends LoadSource.Input> inputs, Consent consent, Session session) {
        this.database = request.database();
        this.dialect = session.dialect();
        this.data = request.isGenerated() ? Mark.Data.GENERATED : Mark.Data.REAL;
        this.consent = consent;
        Catalog catalog = session.catalog();
        for (RawTable table : pack.tables()) {
            List<? extends LoadSource.Input> own =
                    inputs.stream().filter(input -> input.table().equals(table)).toList();
            if (!own.isEmpty() || catalog.find(name(table)).isEmpty()) {
                Claim claim = Claim.of(catalog, name(table), Mark.Role.LOADED);
                claims.put(table, claim);
                claim.existing().ifPresent(existing -> {
                    checkColumns(
                            existing,
                            RawReader.storedColumns(table, dialect),
                            table.files().columns());
                    measure(table, existing, own, session);
                });
            }
        }
        List<TableName> tables = pack.tables().stream().map(this::name).toList();
        if (data == Mark.Data.REAL && GeneratedData.of(catalog, tables) == Mark.Data.GENERATED) {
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
        Map<Partition, Contents> measured = Contents.ofPartitions(
                session, existing.name(), scanned, existing.columns().subList(0, own));
        Map<Partition, Contents> additions =
                Contents.ofPartitions(session, existing.name(), added.isEmpty() ? List.of() : scanned, added);
        for (LoadSource.Input input : found) {
            Contents held = measured.get(input.partition());
            Contents addition = additions.get(input.partition());
            // A table that was made empty, for lack of files, has nothing to replace.
            if (!input.partition().values().isEmpty()
                    || (held != null && held.rows() > 0)
                    || !recorded(input).equals(Provenance.UNKNOWN)) {
                present.put(
                        input,
                        new Present(
                                Optional.ofNullable(held),
                                addition != null
                                        && addition.counts().stream().skip(1).anyMatch(count -> count > 0)));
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

    private Provenance recorded(LoadSource.Input input) {
        return requireNonNull(claims.get(input.table()))
                .recorded(input.partition().key());
    }

    /** Compares a file with what its partition holds. Its origin takes a pass over the file, so it is asked for only if it matters. */
    void decide(LoadSource.Input input, Supplier<Origin> origin) {
        Provenance recorded = recorded(input);
        Present held = present.get(input);
        Provenance.Standing standing;
        // Finishing a switch that was interrupted replaces nothing that the user has not agreed to.
        if (held == null || (recorded.switching() && recorded.equals(Provenance.switchingTo(origin.get())))) {
            standing = Provenance.Standing.ABSENT;
        } else if (held.annotated()) {
            standing = Provenance.Standing.EDITED;
        } else if (held.contents().isEmpty() || !recorded.origin().isKnown()) {
            standing = Provenance.Standing.OTHER;
        } else {
            // A last line is given for one file, and still holds when its folder is loaded.
            Origin wanted = origin.get();
            String lastLine = ReadOption.LAST_LINE.toString();
            wanted = wanted.get(lastLine).isEmpty()
                    ? wanted.with(lastLine, recorded.origin().get(lastLine))
                    : wanted;
            standing =
                    recorded.against(Provenance.of(wanted, ""), held.contents().get());
            // An option that another file needs may change nothing in this one.
            if (standing == Provenance.Standing.OTHER
                    && !recorded.switching()
                    && wanted.get("files").equals(recorded.origin().get("files"))) {
                standing = Provenance.Standing.UNVERIFIED;
            }
        }
        boolean disposable = data == Mark.Data.GENERATED && recorded.isVerifiable();
        decisions.put(
                input,
                new Decision(
                        standing,
                        standing == Provenance.Standing.EDITED
                                || (standing == Provenance.Standing.OTHER && !disposable)));
    }

    /** Once every file has been decided on. */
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
                .filter(each -> each.getValue().equals(new Decision(standing, true)))
                .map(each -> (name(each.getKey().table()) + " " + each.getKey().partition()).strip())
                .toList();
    }

    private Provenance.Standing standing(LoadSource.Input input) {
        return requireNonNull(decisions.get(input)).standing();
    }

    /** Rows that may be the file's already are written too, which is the only way to compare them. */
    boolean writes(LoadSource.Input input) {
        return standing(input) != Provenance.Standing.SAME;
    }

    LoadReport.Change change(LoadSource.Input input) {
        return switch (standing(input)) {
            case ABSENT -> LoadReport.Change.LOADED;
            case SAME, UNVERIFIED -> LoadReport.Change.UNCHANGED;
            case EDITED, OTHER -> LoadReport.Change.REPLACED;
        };
    }

    TableLoad.Part part(LoadSource.Input input, String location, Journal.Staged rows) {
        return new TableLoad.Part(
                input.partition(),
                Origin.decode(rows.origin()),
                location,
                rows.counts(),
                rows.brokenRows(),
                standing(input) == Provenance.Standing.UNVERIFIED
                        ? requireNonNull(present.get(input)).contents()
                        : Optional.empty());
    }

    TableLoad load(RawTable table, String location, TableName workingTable, List<TableLoad.Part> parts) {
        return new TableLoad(
                requireNonNull(claims.get(table)),
                RawReader.storedColumns(table, dialect),
                table.files().columns(),
                location,
                workingTable,
                parts,
                data);
    }

    /** What the earlier load left out of a file that is not loaded again; empty if nothing. */
    String omitted(LoadSource.Input input) {
        return writes(input) ? "" : recorded(input).description();
    }

    /** Runs the switch. If rows that might have been the files' turn out to differ, it asks, and runs it again. */
    void switchIn(Runnable switching) {
        try {
            switching.run();
        } catch (ConsentNeeded e) {
            decisions.replaceAll((input, decision) -> decision.standing() == Provenance.Standing.UNVERIFIED
                    ? new Decision(Provenance.Standing.EDITED, true)
                    : decision);
            consent.require(e.getMessage());
            switching.run();
        }
    }
}
