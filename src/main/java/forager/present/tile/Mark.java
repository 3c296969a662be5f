package forager.present.tile;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * One bar, column or cell.
 *
 * @param values one for each group that is compared; for a box, its five figures from the lowest
 * @param remark the difference between the groups, or its share of the whole; up to its first comma, it is drawn
 * @param apart whether it stands for what the rest leave out, such as NULL or a tail
 */
public record Mark(String label, List<Value> values, String remark, boolean selected, boolean apart) {
    /**
     * @param number NaN for none
     * @param low this and {@code high} equal the number, unless it is an estimate
     * @param brief as it is drawn
     * @param full with every digit, or with its interval
     */
    public record Value(double number, double low, double high, String brief, String full) {}

    /** What the pointer or a screen reader is told. */
    public String describe() {
        return label + ": " + values.stream().map(Value::full).collect(joining(values.size() == 2 ? " against " : ", "))
                + (remark.isEmpty() ? "" : " (" + remark + ")");
    }
}
