package forager.files;

import static forager.engine.Dialects.DUCKDB;
import static java.util.stream.Collectors.joining;

import forager.core.data.Row;
import forager.files.Ambiguity.Choice;
import forager.files.TimeFormats.Order;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Reads columns of text as dates and times. A column whose dates fit several orders of day, month and year follows the others. */
final class TimeColumns {
    private static final String ZONE = " ?(Z|UTC|[+-]\\d\\d(:?\\d\\d)?)";
    private static final String ISO_FORM =
            "\\d{4}-\\d\\d?-\\d\\d?([T ]\\d\\d?:\\d\\d(:\\d\\d(\\.%s)?)?(" + ZONE + ")?)?";
    private static final Pattern ISO = Pattern.compile(ISO_FORM.formatted("\\d+"));

    /** A timestamp holds microseconds. */
    private static final Pattern EXACT_ISO = Pattern.compile(ISO_FORM.formatted("\\d{1,6}0*"));

    private static final Pattern ZONED = Pattern.compile("(.*:\\d\\d(\\.\\d+)?)" + ZONE);

    /** 1.2.10 is more likely a version. */
    private static final Pattern OTHER = Pattern.compile(
            "(?i)(\\d\\d?[-/.]\\d\\d?[-/.]\\d{4}|\\d\\d?/\\d\\d?/\\d\\d|\\d\\d[-.]\\d\\d[-.]\\d\\d|\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?"
                    + "|\\d\\d?[- ][a-z]{3,9}[- ](\\d\\d){1,2}|[a-z]{3,9} \\d\\d?,? \\d{4})("
                    + TimeFormats.CLOCK.pattern() + ")?");

    /** Where strptime's hundred years start. */
    private static final int USUAL_FIRST_YEAR = 1969;

    /** The result of reading a column in one order. The digest tells whether two orders give the same times. */
    private record Reading(Order order, long unreadable, long days, String digest) {}

    private final RawRows raw;
    private final Map<RawColumn, List<Reading>> readings = new HashMap<>();
    private final Set<Order> seen = EnumSet.noneOf(Order.class);

    TimeColumns(RawRows raw, Collection<ColumnSurvey> surveys) {
        this.raw = raw;
        for (ColumnSurvey survey : surveys) {
            if (survey.all(TimeColumns::isTime)
                    && orders(survey).size() > 1
                    && readings(survey).size() == 1
                    && readings(survey).get(0).unreadable() == 0) {
                seen.add(readings(survey).get(0).order());
            }
        }
    }

    static boolean isTime(String text) {
        return ISO.matcher(text).matches() || OTHER.matcher(text).matches();
    }

    private List<Order> orders(ColumnSurvey survey) {
        if (timestamp(survey, Order.DAY_FIRST).equals(timestamp(survey, Order.MONTH_FIRST))) {
            return List.of(Order.DAY_FIRST);
        }
        List<Order> possible = survey.any(TimeFormats::couldStartWithYear)
                ? List.of(Order.values())
                : List.of(Order.DAY_FIRST, Order.MONTH_FIRST);
        for (Order order : possible) {
            if (order.toString().equals(raw.options.get(ReadOption.DATE_ORDER))) {
                return List.of(order);
            }
        }
        return possible;
    }

    /** Those that remain possible. One odd value must not settle the order, so an order is out only if another reads all that it does, and more. */
    private List<Reading> readings(ColumnSurvey survey) {
        return readings.computeIfAbsent(survey.column(), column -> possibleReadings(survey));
    }

    private List<Reading> possibleReadings(ColumnSurvey survey) {
        List<Reading> all = new ArrayList<>();
        for (Order order : orders(survey)) {
            Row row = raw.db.row(
                    "SELECT count(text) - count(time), date_diff('day', min(time), max(time)), bit_xor(hash(text, time))::VARCHAR || sum(hash(time)) FROM (SELECT %s AS text, %s AS time FROM %s)"
                            .formatted(survey.value(), timestamp(survey, order), raw.rowsWith(survey.column())));
            all.add(new Reading(order, row.count(0), row.count(1), row.text(2)));
        }
        Reading best = Collections.min(all, Comparator.comparingLong(Reading::unreadable));
        all.removeIf(other -> other.order() != best.order()
                && (other.digest().equals(best.digest()) || readsLess(survey, other, best)));
        // A short year usually comes last, unless the dates lie closer together the other way, or look like ISO's.
        long yearLast = all.stream()
                .filter(each -> each.order() != Order.YEAR_FIRST)
                .mapToLong(Reading::days)
                .min()
                .orElse(Long.MAX_VALUE);
        all.removeIf(each -> each.order() == Order.YEAR_FIRST
                && each.days() >= yearLast
                && !survey.any(text -> text.matches("\\d\\d-.*") && each.days() == yearLast));
        return all;
    }

    /** Whether it reads fewer values than the best, and none that the best cannot read. */
    private boolean readsLess(ColumnSurvey survey, Reading other, Reading best) {
        String onlyOther =
                timestamp(survey, other.order()) + " IS NOT NULL AND " + timestamp(survey, best.order()) + " IS NULL";
        return other.unreadable() > best.unreadable()
                && (best.unreadable() == 0 || raw.noRowMeets(survey.column(), onlyOther));
    }

    private boolean isZoned(String text) {
        return !raw.options.has(ReadOption.IGNORE_OFFSETS)
                && ZONED.matcher(text).matches();
    }

    /** The type that holds every value, if they are all times. */
    Optional<String> type(ColumnSurvey survey) {
        if (!survey.all(TimeColumns::isTime)
                || readings(survey).stream().allMatch(reading -> reading.unreadable() > 0)) {
            return Optional.empty();
        }
        return Optional.of(survey.any(text -> text.contains(":")) ? "timestamp" : "date");
    }

    /** The SQL condition for a value that is no time, under the order that reads most of the column. */
    String isUnreadable(ColumnSurvey survey) {
        Order best = Collections.min(readings(survey), Comparator.comparingLong(Reading::unreadable))
                .order();
        return survey.value() + " IS NOT NULL AND " + timestamp(survey, best) + " IS NULL";
    }

    /** NULL for a value that the type would not hold as it is. */
    String convert(ColumnSurvey survey, String type) {
        String name = survey.column().name();
        List<Order> open = orders(survey).size() == 1
                ? orders(survey)
                : readings(survey).stream().map(Reading::order).toList();
        List<Order> orders = open.size() > 1 && seen.size() == 1 && open.containsAll(seen) ? List.copyOf(seen) : open;
        if (orders.size() > 1) {
            Predicate<String> isUnclear =
                    text -> OTHER.matcher(text).matches() && !ISO.matcher(text).matches();
            String parts = orders.stream()
                    .map(order -> order.toString().replace("-first", ""))
                    .collect(joining(" or the "));
            throw new Ambiguity(
                    "In the column " + name + ", dates such as "
                            + survey.example(isUnclear).orElse("") + " could have the " + parts + " first.",
                    orders.stream().map(Order::asChoice).toArray(Choice[]::new));
        }
        if (survey.any(this::isZoned)) {
            raw.notes.add("The times in " + name + " have a time zone, and are stored as UTC.");
        }
        if (!raw.options.has(ReadOption.YEARS_FROM)) {
            requireClearCentury(survey, orders.get(0));
        }
        String time = timestamp(survey, orders.get(0));
        return type.equals("date")
                ? "CASE WHEN %1$s = date_trunc('day', %1$s) THEN (%1$s)::DATE END".formatted(time)
                : time;
    }

    /** A date that would lie years ahead is as likely a birthday of the last century. */
    private void requireClearCentury(ColumnSurvey survey, Order order) {
        String formats = formats(survey, order, "%y");
        if (formats.isEmpty()) {
            return;
        }
        Row latest = raw.db.row(
                "SELECT max(year), arg_max(text, year) FROM (SELECT %1$s AS text, year(try_strptime(%1$s, [%2$s])) AS year FROM %3$s)"
                        .formatted(survey.value(), formats, raw.rowsWith(survey.column())));
        int now = Year.now(ZoneOffset.UTC).getValue();
        long year = latest.count(0);
        if (year > now + 1) {
            throw new Ambiguity(
                    "In the column " + survey.column().name() + ", the year of " + latest.text(1)
                            + " has two digits, and could be " + (year - 100) + " or " + year + ".",
                    new Choice("no date is in the future", ReadOption.YEARS_FROM, now - 99),
                    new Choice("it is " + year, ReadOption.YEARS_FROM, USUAL_FIRST_YEAR));
        }
        if (year > 0) {
            raw.notes.add("In " + survey.column().name() + ", years of two digits, as in " + latest.text(1)
                    + ", were read as " + USUAL_FIRST_YEAR + " or later.");
        }
    }

    /** @param year the code for years of two or of four digits */
    private static String formats(ColumnSurvey survey, Order order, String year) {
        Predicate<String> needsFormat =
                text -> isTime(text) ? !ISO.matcher(text).matches() : text.matches("\\d{8}|\\d\\d?([-.]\\d\\d?){2}");
        return survey.examples()
                .filter(needsFormat)
                .flatMap(text -> TimeFormats.candidates(text, order).stream())
                .filter(format -> format.contains(year))
                .distinct()
                .sorted(Comparator.comparing(format -> format.startsWith("%Y")))
                .map(DUCKDB::quoteLiteral)
                .collect(joining(", "));
    }

    /** Times with a zone and those without cannot share a column, so the rarer kind gives NULL. */
    private String timestamp(ColumnSurvey survey, Order order) {
        String value = survey.value();
        if (survey.share(this::isZoned) > 0.5) {
            // DuckDB takes a zone only after seconds.
            return "CASE WHEN regexp_full_match(%1$s, %2$s) AND regexp_full_match(%1$s, %3$s) THEN try_cast(regexp_replace(%1$s, '([T ]\\d+:\\d\\d)([^:]|$)', '\\1:00\\2') AS TIMESTAMPTZ)::TIMESTAMP END"
                    .formatted(value, DUCKDB.quoteLiteral(EXACT_ISO.pattern()), DUCKDB.quoteLiteral(ZONED.pattern()));
        }
        if (survey.all(
                text -> ISO.matcher(text).matches() && !ZONED.matcher(text).matches() && !text.matches(".*\\d{7}"))) {
            return "try_cast(" + value + " AS TIMESTAMP)";
        }
        String local = raw.options.has(ReadOption.IGNORE_OFFSETS)
                ? "regexp_replace(" + value + ", " + DUCKDB.quoteLiteral("^" + ZONED.pattern() + "$") + ", '\\1')"
                : value;
        List<String> ways = new ArrayList<>();
        ways.add("CASE WHEN regexp_full_match(%1$s, %2$s) THEN try_cast(%1$s AS TIMESTAMP) END"
                .formatted(local, DUCKDB.quoteLiteral(EXACT_ISO.pattern().replace("(" + ZONE + ")?", ""))));
        // %Y would take 24 for a year, so the formats with %y go first.
        if (!formats(survey, order, "%y").isEmpty()) {
            ways.add(inCentury("try_strptime(" + value + ", [" + formats(survey, order, "%y") + "])"));
        }
        if (!formats(survey, order, "%Y").isEmpty()) {
            ways.add("CASE WHEN regexp_matches(%1$s, '\\d{4}') THEN try_strptime(%1$s, [%2$s]) END"
                    .formatted(value, formats(survey, order, "%Y")));
        }
        return "coalesce(" + String.join(", ", ways) + ")";
    }

    private String inCentury(String time) {
        if (!raw.options.has(ReadOption.YEARS_FROM)) {
            return time;
        }
        String moved = "%1$s + to_years((100 * ceil((%2$s - year(%1$s)) / 100))::INT)"
                .formatted(time, raw.options.get(ReadOption.YEARS_FROM));
        // 1900 had no 29 February.
        return "CASE WHEN day(%1$s) = day(%2$s) THEN %1$s END".formatted(moved, time);
    }
}
