package forager.engine.spark;

import java.util.List;
import java.util.regex.Pattern;

/** Reads the names that Spark's errors quote, such as {@code `db`.`t`}. */
final class SparkNames {
    private static final Pattern LAST_PART = Pattern.compile("`([^`]+)`(?!\\.`)(?=[\\s,.\\]]|$)");

    private SparkNames() {}

    /** The last part of each. */
    static List<String> in(String message) {
        return LAST_PART
                .matcher(message.replaceAll("`[^`\\s]+`\\.(?=`)", ""))
                .results()
                .map(found -> found.group(1))
                .toList();
    }
}
