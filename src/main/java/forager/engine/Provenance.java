package forager.engine;

import static java.util.Objects.requireNonNullElse;

import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a {@link TableOwnership} records of one partition, or of a whole table: where its rows came from, and what they were when written.
 *
 * @param description for messages, such as "1% with seed 1"
 * @param checksum of the {@link TableContents}; empty where release 0.1.0 wrote them
 * @param switching whether a load was about to switch the partition to this origin, and may not have
 */
public record Provenance(Origin origin, String description, OptionalLong rows, String checksum, boolean switching) {
    public static final Provenance UNKNOWN = of(Origin.UNKNOWN, "");

    private static final String VERSION = "v=2";
    private static final String FROM = "from.";
    private static final int LONGEST_DESCRIPTION = 200;
    private static final Pattern FORMAT_1_FILES = Pattern.compile(
            "(switching to )?(\\p{XDigit}{64})(?: (DAY|MONTH)_FIRST)?(?: (utf-16|latin-1))?(?: with (\\d{1,18}) rows)?");

    /** How the rows that are there compare with those that a job is about to write. */
    public enum Comparison {
        ABSENT,
        /** From the same origin, and untouched since. */
        SAME,
        /** They may be the same. Only comparing them with the new rows can tell. */
        UNVERIFIED,
        /** Changed since Forager wrote them. */
        EDITED,
        /** From another origin. */
        OTHER
    }

    /** For rows that are yet to be written. */
    public static Provenance of(Origin origin, String description) {
        String shortened = description.substring(0, Math.min(LONGEST_DESCRIPTION, description.length()));
        return new Provenance(origin, shortened, OptionalLong.empty(), "", false);
    }

    /** For rows whose origin cannot be recorded. */
    public static Provenance described(String description) {
        return of(Origin.UNKNOWN, description);
    }

    /** Is recorded while a partition is being switched, so that a crash never leaves a wrong record. */
    public static Provenance switchingTo(Origin origin) {
        return new Provenance(origin, "", OptionalLong.empty(), "", true);
    }

    public Provenance written(TableContents contents) {
        return new Provenance(origin, description, OptionalLong.of(contents.rows()), contents.checksum(), false);
    }

    public boolean isVerifiable() {
        return !checksum.isEmpty();
    }

    /** Compares the origins, or the descriptions if no origin is on record. */
    boolean mayBe(Provenance wanted) {
        return !switching && (origin.isKnown() ? origin.equals(wanted.origin) : description.equals(wanted.description));
    }

    /** @param now what the table or partition holds */
    public Comparison against(Provenance wanted, TableContents now) {
        if (isVerifiable() ? !checksum.equals(now.checksum()) : rows.orElse(now.rows()) != now.rows()) {
            return Comparison.EDITED;
        }
        if (!mayBe(wanted)) {
            return Comparison.OTHER;
        }
        return isVerifiable() && origin.isKnown() ? Comparison.SAME : Comparison.UNVERIFIED;
    }

    public String encode() {
        Origin stored = Origin.UNKNOWN
                .with("description", description)
                .with("rows", rows.isPresent() ? String.valueOf(rows.getAsLong()) : "")
                .with("checksum", checksum)
                .with("switching", switching ? "true" : "");
        for (Map.Entry<String, String> field : origin.fields().entrySet()) {
            stored = stored.with(FROM + field.getKey(), field.getValue());
        }
        return VERSION + "&" + stored.encode();
    }

    /** What is damaged, or of a later version, is unknown. */
    public static Provenance decode(String recorded, TableOwnership.Role role) {
        if (!recorded.matches("(?s)v=\\d+&.*")) {
            return ofFormat1(recorded, role);
        }
        try {
            return recorded.startsWith(VERSION + "&") ? of(Origin.decode(recorded)) : UNKNOWN;
        } catch (IllegalArgumentException damaged) {
            return UNKNOWN;
        }
    }

    private static Provenance of(Origin stored) {
        Origin origin = Origin.UNKNOWN;
        for (Map.Entry<String, String> field : stored.fields().entrySet()) {
            if (field.getKey().startsWith(FROM)) {
                origin = origin.with(field.getKey().substring(FROM.length()), field.getValue());
            }
        }
        boolean switching = !stored.get("switching").isEmpty();
        return new Provenance(
                origin, stored.get("description"), count(stored.get("rows")), stored.get("checksum"), switching);
    }

    /** Release 0.1.0 recorded sentences. Those of imports and samples held digests of Java's own spelling of their settings, which are ignored. */
    private static Provenance ofFormat1(String sentence, TableOwnership.Role role) {
        if (role != TableOwnership.Role.LOADED && role != TableOwnership.Role.IMPORTED) {
            return of(Origin.UNKNOWN, sentence.replaceFirst(" #\\p{XDigit}{16}$", ""));
        }
        Matcher files = FORMAT_1_FILES.matcher(sentence);
        if (!files.matches()) {
            return UNKNOWN;
        }
        Origin origin = Origin.UNKNOWN
                .with("files", files.group(2))
                .with("date-order", files.group(3) == null ? "" : files.group(3).toLowerCase(Locale.ROOT) + "-first")
                .with("encoding", requireNonNullElse(files.group(4), ""));
        OptionalLong rows = count(requireNonNullElse(files.group(5), ""));
        return new Provenance(
                role == TableOwnership.Role.LOADED ? origin : Origin.UNKNOWN, "", rows, "", files.group(1) != null);
    }

    private static OptionalLong count(String digits) {
        return digits.isEmpty() ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(digits));
    }
}
