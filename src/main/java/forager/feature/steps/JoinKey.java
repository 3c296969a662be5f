package forager.feature.steps;

/**
 * Two columns whose values must be equal for rows to match. NULL matches nothing.
 *
 * @param column of the rows so far
 * @param otherColumn of the joined table
 */
public record JoinKey(String column, String otherColumn) {
    String describe() {
        return column.equalsIgnoreCase(otherColumn) ? column : column + " = " + otherColumn;
    }
}
