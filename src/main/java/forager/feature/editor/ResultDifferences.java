package forager.feature.editor;

import forager.core.job.Quantities;
import forager.present.results.ResultStore;
import java.util.List;

/**
 * How the rows of two results, A and B, differ. Columns are matched by name, and the order of the rows does not count.
 *
 * @param rows one for each difference, for the caller to release
 * @param caveats what was left out of the comparison
 */
public record ResultDifferences(
        ResultStore rows, long same, long changed, long onlyInA, long onlyInB, List<String> caveats) {
    public String summary() {
        if (changed + onlyInA + onlyInB == 0) {
            return "No differences in " + Quantities.count(same, "row");
        }
        return (changed == 0 ? "" : Quantities.exact(changed) + " changed · ") + Quantities.exact(onlyInA)
                + " only in A · " + Quantities.exact(onlyInB) + " only in B · " + Quantities.exact(same) + " the same";
    }
}
