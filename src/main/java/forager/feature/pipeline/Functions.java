package forager.feature.pipeline;

import static java.util.stream.Collectors.joining;

import forager.core.job.Failure;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;

/** The functions of both versions' expressions. A value is a String, a Long, a DayOfWeek or a LocalDateTime in UTC. */
record Functions(String name, List<Object> arguments) {
    private static final LocalDateTime YEAR_ONE = LocalDateTime.of(1, 1, 1, 0, 0);

    static Object call(String name, List<Object> arguments) {
        Functions call = new Functions(name, arguments);
        try {
            return name.contains(".") ? call.versionOne() : call.versionTwo();
        } catch (DateTimeException | ArithmeticException | IndexOutOfBoundsException e) {
            throw new Failure("an argument of " + name + " is out of range", e);
        }
    }

    static String text(Object value) {
        return value instanceof LocalDateTime time ? TimeWindow.iso(time) : value.toString();
    }

    private Object versionOne() {
        return switch (name.toLowerCase(Locale.ROOT).replaceFirst("^(date|time|datetime)\\.", ".")) {
            case "text.format" -> NetFormat.compose(text(0), arguments.subList(1, arguments.size()));
            case ".addminutes" -> time(0).plusMinutes(number(1));
            case ".addhours" -> time(0).plusHours(number(1));
            case ".adddays" -> time(0).plusDays(number(1));
            case ".addweeks" -> time(0).plusWeeks(number(1));
            case ".addmonths" -> time(0).plusMonths(number(1));
            case ".addquarters" -> time(0).plusMonths(3 * number(1));
            case ".addyears" -> time(0).plusYears(number(1));
            case ".startofhour" -> time(0).truncatedTo(ChronoUnit.HOURS);
            case ".startofday" -> day();
            case ".endofday" -> day().plusDays(1).minusSeconds(1);
            case ".endofmonth" -> day().withDayOfMonth(1).plusMonths(1).minusSeconds(1);
            case ".day" -> (long) day().getDayOfMonth();
            case ".dayofweek" -> day().getDayOfWeek();
            case ".dayofyear" -> (long) day().getDayOfYear();
            case ".daysinmonth" -> (long) day().toLocalDate().lengthOfMonth();
            case ".from" -> time(0);
            case ".ticks" -> ticks();
            default -> throw unknown();
        };
    }

    private Object versionTwo() {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "concat" -> arguments.stream().map(Functions::text).collect(joining());
            case "string" -> text(0);
            case "tolower" -> text(0).toLowerCase(Locale.ROOT);
            case "toupper" -> text(0).toUpperCase(Locale.ROOT);
            case "trim" -> text(0).strip();
            case "replace" -> text(0).replace(text(1), text(2));
            case "substring" ->
                text(0).substring(
                                Math.toIntExact(number(1)),
                                arguments.size() > 2 ? Math.toIntExact(number(1) + number(2)) : text(0).length());
            case "int" -> number(0);
            case "add" -> Math.addExact(number(0), number(1));
            case "sub" -> Math.subtractExact(number(0), number(1));
            case "mul" -> Math.multiplyExact(number(0), number(1));
            case "formatdatetime" -> formatted(time(0), 1);
            case "addseconds" -> formatted(time(0).plusSeconds(number(1)), 2);
            case "addminutes" -> formatted(time(0).plusMinutes(number(1)), 2);
            case "addhours" -> formatted(time(0).plusHours(number(1)), 2);
            case "adddays" -> formatted(time(0).plusDays(number(1)), 2);
            case "addtotime" -> formatted(time(0).plus(number(1), unit(2)), 3);
            case "subtractfromtime" -> formatted(time(0).minus(number(1), unit(2)), 3);
            case "startofhour" -> formatted(time(0).truncatedTo(ChronoUnit.HOURS), 1);
            case "startofday" -> formatted(day(), 1);
            case "startofmonth" -> formatted(day().withDayOfMonth(1), 1);
            case "dayofmonth" -> (long) day().getDayOfMonth();
            case "dayofweek" -> fromSunday(day().getDayOfWeek());
            case "dayofyear" -> (long) day().getDayOfYear();
            case "ticks" -> ticks();
            case "utcnow" ->
                throw new Failure(
                        "utcnow() would give every slice of a backfill the same day. Use the window's start or end");
            default -> throw unknown();
        };
    }

    private Failure unknown() {
        return new Failure("Forager does not know the function " + name);
    }

    private String formatted(LocalDateTime time, int format) {
        if (arguments.size() > format + 1) {
            throw new Failure("Forager takes no locale for " + name);
        }
        return NetFormat.time(time, arguments.size() > format ? text(format) : NetFormat.ROUND_TRIP);
    }

    private long ticks() {
        return ChronoUnit.SECONDS.between(YEAR_ONE, time(0)) * 10_000_000
                + time(0).get(ChronoField.NANO_OF_SECOND) / 100;
    }

    private Object argument(int index) {
        if (index >= arguments.size()) {
            throw new Failure(name + " lacks an argument");
        }
        return arguments.get(index);
    }

    private String text(int index) {
        return text(argument(index));
    }

    private long number(int index) {
        return number(argument(index));
    }

    static long number(Object value) {
        if (value instanceof DayOfWeek day) {
            return fromSunday(day);
        }
        if (!value.toString().strip().matches("-?\\d{1,18}")) {
            throw new Failure(text(value) + " is not a whole number");
        }
        return Long.parseLong(value.toString().strip());
    }

    private static long fromSunday(DayOfWeek day) {
        return day.getValue() % 7L;
    }

    private LocalDateTime time(int index) {
        return argument(index) instanceof LocalDateTime time ? time : TimeWindow.time(text(index));
    }

    private LocalDateTime day() {
        return time(0).truncatedTo(ChronoUnit.DAYS);
    }

    private ChronoUnit unit(int index) {
        if (!text(index).matches("(?i)second|minute|hour|day|week|month|year")) {
            throw new Failure(text(index) + " is not a unit of time");
        }
        return ChronoUnit.valueOf(text(index).toUpperCase(Locale.ROOT) + "S");
    }
}
