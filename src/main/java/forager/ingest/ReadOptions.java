package forager.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import forager.job.BadRequest;
import forager.warehouse.Origin;
import java.nio.charset.Charset;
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

    public enum Encoding {
        UTF_8,
        UTF_16,
        /** With the euro sign and the curly quotes that Windows adds to it. */
        LATIN_1;

        public static Encoding parse(String text) {
            return switch (text.toLowerCase(Locale.ROOT).replaceAll("[-_ ]", "")) {
                case "utf8" -> UTF_8;
                case "utf16", "utf16le" -> UTF_16;
                case "latin1", "iso88591", "windows1252", "cp1252" -> LATIN_1;
                default -> throw new BadRequest("The encoding must be utf-8, utf-16 or latin-1 (windows-1252).");
            };
        }

        public Charset charset() {
            return Charset.forName(this == UTF_8 ? "UTF-8" : this == UTF_16 ? "x-UTF-16LE-BOM" : "windows-1252");
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** The same bytes read another way have another origin. */
    public Origin originOf(String digest) {
        return Origin.UNKNOWN
                .with("files", digest)
                .with("date-order", dateOrder == DateOrder.AUTO ? "" : dateOrder.toString())
                .with("encoding", encoding == Encoding.UTF_8 ? "" : encoding.toString());
    }
}
