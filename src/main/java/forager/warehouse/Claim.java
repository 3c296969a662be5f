package forager.warehouse;

import forager.job.Failure;
import forager.script.TableName;
import java.util.Map;
import java.util.Optional;

/**
 * Proof that Forager may write to a table: it is absent, or marked as Forager's for this role. Writers take claims, not
 * names, and look again just before they switch, so what the user agreed to replace is what gets replaced.
 */
public record Claim(TableName name, Mark.Role role, Optional<Table> existing) {
    /** Generated rows live here and nowhere else. */
    public static final String DEMO_DATABASE = "demo";

    public static Claim of(Catalog catalog, TableName name, Mark.Role role) {
        Optional<Table> existing = catalog.find(name);
        if (existing.isPresent()) {
            String otherName = role == Mark.Role.LOADED
                    ? "Choose another database, such as " + name.database() + "_forager."
                    : "Choose another table, such as " + name + "_forager.";
            Mark mark = existing.get()
                    .mark()
                    .orElseThrow(() ->
                            new Failure("Forager did not create " + name + ", so it will not change it. " + otherName));
            if (mark.role() != role) {
                String holds = mark.role() == Mark.Role.LOADED ? "loaded data" : "a sample";
                throw new Failure(name + " holds " + holds + ", which this would destroy. " + otherName);
            }
        }
        return new Claim(name, role, existing);
    }

    public Map<String, String> sources() {
        return existing.flatMap(Table::mark).map(Mark::sources).orElse(Map.of());
    }

    public void confirm(Catalog catalog) {
        if (!of(catalog, name, role).equals(this)) {
            throw new Failure(
                    name + " was changed by someone else while this job ran, so it is left as it is now. Try again.");
        }
    }
}
