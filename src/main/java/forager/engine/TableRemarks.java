package forager.engine;

import java.util.Map;

/**
 * What people have noted on a table. Empty text stands for nothing.
 *
 * @param columnComments by the column's name
 */
public record TableRemarks(String owner, String comment, Map<String, String> columnComments) {
    public static final TableRemarks NONE = new TableRemarks("", "", Map.of());
}
