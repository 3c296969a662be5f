package forager.files;

import java.util.List;

/** The columns of a file whose table is declared, as a pack's is. */
public interface KnownColumns {
    boolean isHeader(List<String> cells);

    /** The names that an error lists when no line is the header. */
    List<String> expected();

    /** Words that mean no value in every column. */
    List<String> missingWords();

    /** The name of each field. It fails if a column is missing. */
    List<String> names(List<String> headings);
}
