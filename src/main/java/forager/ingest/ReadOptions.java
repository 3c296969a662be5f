package forager.ingest;

import forager.job.BadRequest;
import java.util.Arrays;
import java.util.Locale;

/** What a file cannot say for itself. */
public record ReadOptions(boolean setBadRowsAside, DateOrder dateOrder, Encoding encoding) {
    public static final ReadOptions DEFAULT = new ReadOptions(false, DateOrder.AUTO, Encoding.UTF_8);

    public enum DateOrder {
        /** Whichever order fits every date in the file. */
        AUTO,
        DAY_FIRST,
        MONTH_FIRST;

        public static DateOrder parse(String text) {
            return Arrays.stream(values())
                    .filter(order -> order.toString().equalsIgnoreCase(text))
                    .findFirst()
                    .orElseThrow(() -> new BadRequest("The date order must be day-first or month-first."));
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** Those that DuckDB has built in. */
    public enum Encoding {
        UTF_8,
        UTF_16,
        LATIN_1;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** The same bytes read another way are another source. */
    String identify(String digest) {
        return digest
                + (dateOrder == DateOrder.AUTO ? "" : " " + dateOrder.name())
                + (encoding == Encoding.UTF_8 ? "" : " " + encoding);
    }
}
