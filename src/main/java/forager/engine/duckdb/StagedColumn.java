package forager.engine.duckdb;

import static forager.engine.Dialects.DUCKDB;

import forager.core.data.Column;
import forager.core.data.DataType;
import forager.core.data.Row;
import forager.core.job.Failure;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.duckdb.DuckDBAppender;
import org.jspecify.annotations.Nullable;

/**
 * A column on its way through an {@link Appender}. Only its last row settles which type holds its times, so the table keeps a
 * timestamp's nanoseconds in a column of their own, and nested values as text.
 */
final class StagedColumn {
    /** What TIMESTAMP_NS holds. */
    private static final LocalDateTime EARLIEST = LocalDateTime.parse("1677-09-22T00:00");

    private static final LocalDateTime LATEST = LocalDateTime.parse("2262-04-11T23:47:16.854775806");

    private final Column column;
    private final Column.Kind kind;
    private final DataType type;
    private final String localType;
    private final boolean rewritten;
    private final Column nanoseconds;
    private boolean hasNanoseconds;
    private boolean hasFarTimes;

    StagedColumn(Column column, int index) {
        this.column = column;
        this.kind = column.kind();
        this.type = DataType.parse(column.type());
        this.localType = DUCKDB.typeName(type);
        this.rewritten = kind == Column.Kind.NESTED && CastableJson.isNeededFor(type);
        this.nanoseconds = new Column("forager nanoseconds " + index, "smallint");
    }

    String name() {
        return column.name();
    }

    /** The table's columns for it. */
    List<Column> stored() {
        return switch (kind) {
            case NESTED -> List.of(new Column(column.name(), "string"));
            case TIMESTAMP -> List.of(new Column(column.name(), "timestamp"), nanoseconds);
            default -> List.of(column);
        };
    }

    void append(DuckDBAppender target, @Nullable Object value) throws SQLException, IOException {
        if (value == null) {
            target.appendNull();
            if (kind == Column.Kind.TIMESTAMP) {
                target.appendNull();
            }
            return;
        }
        int infinity = Row.infinity(value);
        switch (kind) {
            case TEXT -> target.append((String) value);
            case BINARY -> target.append((byte[]) value);
            case BOOLEAN -> target.append((Boolean) value);
            case INTEGER -> appendInteger(target, (Long) value);
            case FLOAT -> target.append((Float) value);
            case DOUBLE -> target.append((Double) value);
            case DECIMAL -> target.append(fitted((BigDecimal) value));
            case DATE ->
                target.appendEpochDays(
                        infinity != 0
                                ? infinity * Integer.MAX_VALUE
                                : Math.toIntExact(((LocalDate) value).toEpochDay()));
            case TIMESTAMP -> {
                LocalDateTime time = (LocalDateTime) value;
                note(time);
                if (infinity != 0) {
                    target.appendEpochMicros(infinity * Long.MAX_VALUE).append((short) 0);
                    return;
                }
                target.append(time.truncatedTo(ChronoUnit.MICROS))
                        .append((short) (time.get(ChronoField.NANO_OF_SECOND) % 1000));
            }
            case NESTED ->
                target.append(rewritten ? CastableJson.of((String) value, type, this::note) : (String) value);
        }
    }

    private void appendInteger(DuckDBAppender target, Long value) throws SQLException {
        switch (localType) {
            case "TINYINT" -> target.append(value.byteValue());
            case "SMALLINT" -> target.append(value.shortValue());
            case "INTEGER" -> target.append(Math.toIntExact(value));
            default -> target.append(value);
        }
    }

    private BigDecimal fitted(BigDecimal decimal) {
        if (decimal.precision() > 38) {
            throw new Failure("The number " + decimal
                    + " has more than 38 digits, the most that a table holds. Cast its column to text.");
        }
        return decimal.setScale(
                Integer.parseInt(localType.substring(localType.indexOf(',') + 1, localType.length() - 1)));
    }

    private void note(LocalDateTime time) {
        hasNanoseconds |= Row.infinity(time) == 0 && time.get(ChronoField.NANO_OF_SECOND) % 1000 != 0;
        hasFarTimes |= time.isBefore(EARLIEST) || time.isAfter(LATEST);
    }

    private void note(String time) {
        try {
            note((LocalDateTime) Column.Kind.TIMESTAMP.parse(time));
        } catch (DateTimeException suchAsBc) {
            hasFarTimes = true;
        }
    }

    /** Whether no timestamp type holds all its times. */
    boolean keepsTimesAsText() {
        return hasNanoseconds && hasFarTimes;
    }

    private DataType.Scalar holding(DataType.Scalar scalar) {
        if (scalar.kind() != Column.Kind.TIMESTAMP || !(hasNanoseconds || hasFarTimes)) {
            return scalar;
        }
        return new DataType.Scalar(keepsTimesAsText() ? "string" : hasNanoseconds ? "timestamp_ns" : "timestamp");
    }

    /** The expression that gives its values back, once all the rows are in. */
    String value() {
        String name = DUCKDB.quoteIdentifier(column.name());
        String finalType = DUCKDB.typeName(type.withScalars(this::holding));
        if (kind == Column.Kind.NESTED) {
            // A blob's escapes and a time's nanoseconds are read only in a cast from text.
            DataType asText = type.withScalars(
                    scalar -> scalar.kind() == Column.Kind.BINARY || scalar.kind() == Column.Kind.TIMESTAMP
                            ? DataType.Scalar.STRING
                            : scalar);
            return name + "::JSON::" + DUCKDB.typeName(asText) + "::" + finalType;
        }
        if (!hasNanoseconds) {
            return name + "::" + finalType;
        }
        return (hasFarTimes
                        ? "CASE WHEN %2$s = 0 THEN %1$s::VARCHAR ELSE strftime(%1$s, '%%Y-%%m-%%d %%H:%%M:%%S.%%f') || rtrim(lpad(%2$s::VARCHAR, 3, '0'), '0') END"
                        : "make_timestamp_ns(epoch_ns(%1$s) + %2$s)")
                .formatted(name, DUCKDB.quoteIdentifier(nanoseconds.name()));
    }
}
