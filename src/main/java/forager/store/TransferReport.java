package forager.store;

import forager.core.job.Quantities;
import java.util.List;

/** @param verb "Uploaded" or "Downloaded" */
public record TransferReport(String verb, List<Outcome> outcomes, long bytesMoved) {
    /** @param moved false if the other side had the same bytes already */
    public record Outcome(FilePair pair, long bytes, boolean moved) {}

    public String summary() {
        long moved = outcomes.stream().filter(Outcome::moved).count();
        long skipped = outcomes.size() - moved;
        return verb + " " + Quantities.count(moved, "file") + " (" + Quantities.bytes(bytesMoved) + " transferred)"
                + (skipped == 0 ? "." : "; " + skipped + " already there.");
    }
}
