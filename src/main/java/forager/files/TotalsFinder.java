package forager.files;

import static forager.engine.Dialects.DUCKDB;

import forager.core.data.Row;
import forager.files.Ambiguity.Choice;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Decides whether a table's last rows are totals of the others, or asks. */
record TotalsFinder(RawRows raw, List<RawColumn> columns) {
    private static final String WORD =
            "(sub-?|gesamt)?(totals?|sum|summe)|(ins)?gesamt|totale|totaa?l?t|totaal|summa|suma|i alt|yhteensä|razem|celkem|итого|всего|合計|合计|总计|總計|합계";
    private static final Pattern LABEL = Pattern.compile(
            "(?iuU)\\W*((grand|overall|column) )?(" + WORD + ")( (général|general|geral|result))?([\\W\\d]*|:.*)");
    private static final Pattern STATISTIC = Pattern.compile(
            "(?iu)(average|avg|mean|median|min(imum)?|max(imum)?|count|std\\.? ?dev|mittelwert|moyenne)\\W*");
    private static final Pattern HINT = Pattern.compile("(?iuU)\\b(" + WORD + "|^all|^overall)\\b");

    private enum Fit {
        SUM,
        NEAR,
        BETWEEN,
        OTHER
    }

    private static int labelColumn(SourceLine line) {
        IntStream words = line.filledColumns().filter(column -> RowPattern.isWords(line, column));
        return words.findFirst().orElse(line.size());
    }

    /** Whether its first words say "Total" and little else. */
    static boolean isLabelled(SourceLine line) {
        return line.declaredTotal()
                || LABEL.matcher(line.cell(labelColumn(line))).matches();
    }

    private static boolean isSummary(SourceLine line) {
        return isLabelled(line)
                || STATISTIC.matcher(line.cell(labelColumn(line))).matches();
    }

    /** "Total visitors" may be a total. With a date or other texts beside it, it is a shop or a title. */
    private static boolean isHinted(SourceLine line) {
        long labels = line.texts().stream()
                .filter(cell -> !NumberColumns.isNumber(cell) && cell.length() > 1)
                .count();
        return line.texts().stream()
                .filter(cell -> cell.length() < 60)
                .anyMatch(cell -> labels == 1
                        ? HINT.matcher(cell).find()
                        : labels == 2 && LABEL.matcher(cell).matches());
    }

    /** The last rows, as far as they could sum up the others. */
    static List<SourceLine> candidates(List<SourceLine> rows, Header header) {
        int from = rows.size();
        while (from > 0 && isSummary(rows.get(from - 1))) {
            from--;
        }
        // A table of statistics has such labels in most of its rows.
        if (from < rows.size()) {
            boolean totals = rows.stream().skip(from).anyMatch(TotalsFinder::isLabelled);
            return totals || from > rows.size() - from ? rows.subList(from, rows.size()) : List.of();
        }
        SourceLine last = rows.get(rows.size() - 1);
        boolean unlabelled = labelColumn(last) == last.size() && last.filled() < header.rows().filled;
        return isHinted(last) || unlabelled ? List.of(last) : List.of();
    }

    static boolean couldBe(SourceLine line, Header header) {
        return isSummary(line) || !candidates(List.of(line), header).isEmpty();
    }

    /** @param above the condition that the rows above them meet */
    boolean areTotals(List<SourceLine> lines, String above) {
        SourceLine line =
                lines.stream().filter(TotalsFinder::isLabelled).findFirst().orElse(lines.get(0));
        long rows = raw.count(above);
        if (line.declaredTotal() || rows == 0) {
            return line.declaredTotal();
        }
        List<Fit> fits = line.filledColumns()
                .filter(column -> column < columns.size() && NumberColumns.isNumber(line.cell(column)))
                .mapToObj(column -> fit(line, column, above))
                .toList();
        // A rate or a mean lies between its column's ends.
        boolean agrees = fits.contains(Fit.SUM) && !fits.contains(Fit.OTHER) && !fits.contains(Fit.NEAR);
        boolean unclear;
        if (isSummary(line)) {
            String label = line.cell(labelColumn(line));
            // A row with a date of its own is more likely a payment to a firm of that name.
            if (agrees && isLabelled(line) && line.texts().stream().noneMatch(TimeColumns::isTime)) {
                return true;
            }
            unclear = !fits.isEmpty() && labelColumn(line) < columns.size();
            if (unclear && anyAbove(above, labelColumn(line), " = " + DUCKDB.quoteLiteral(label))) {
                raw.notes.add("Several rows are labelled " + SourceLine.quote(label, 40) + ". They were all kept.");
                return false;
            }
        } else if (isHinted(line) && agrees && rows > 2 && RowPattern.countWords(line) == 1) {
            return true;
        } else {
            // With no label, its place must be empty: ids 1, 2 and 3 add up too.
            int first = line.filledColumns().findFirst().orElse(0);
            unclear = rows > 1
                    && (isHinted(line)
                            ? fits.contains(Fit.SUM) || fits.contains(Fit.NEAR)
                            : fits.contains(Fit.SUM) && first > 0 && anyAbove(above, first - 1, " IS NOT NULL"));
        }
        if (unclear) {
            long first = lines.get(0).number();
            long last = lines.get(lines.size() - 1).number();
            Choice skip = new Choice(
                    lines.size() > 1 ? "skip it and those below" : "skip it", ReadOption.LAST_LINE, first - 1);
            String question = "line " + first + " could be a total or a row: "
                    + lines.get(0).quoted() + ". Its numbers are " + (agrees ? "" : "not all ")
                    + "the sums of the rows above.";
            throw new Ambiguity(question, skip, new Choice("keep it", ReadOption.LAST_LINE, last));
        }
        return false;
    }

    private boolean anyAbove(String above, int column, String test) {
        return raw.count(above + " AND " + columns.get(column).sql() + test) > 0;
    }

    /** How a cell compares with the column above it: the best fit under either decimal mark, which is not known yet. */
    private Fit fit(SourceLine line, int column, String above) {
        Fit best = Fit.OTHER;
        String text = NumberColumns.withoutUnit(
                line.numbers().get(column) ? line.cell(column).replace('.', DecimalMark.STORED) : line.cell(column));
        for (DecimalMark mark : DecimalMark.values()) {
            if (mark.fits(text) && !text.matches("(?i).*(inf.*|e[+-]?\\d{3})")) {
                BigDecimal total = new BigDecimal(mark.plain(text));
                String cell = ColumnSurvey.trimmed(columns.get(column).sql());
                String plain = mark.plainInSql(NumberColumns.withoutUnitInSql(cell, NumberColumns.UNIT));
                // Each figure may have been rounded by half of its last digit.
                double rounding = total.ulp().doubleValue() / 2;
                Row found = raw.db.row(
                        """
                        SELECT CASE WHEN total <> 0 AND abs(sum(x) - total) <= least(%s * (count(x) + 1), 1e-3 * abs(total)) + 1e-9 * abs(total) THEN 'SUM'
                          WHEN total BETWEEN min(x) AND max(x) THEN 'BETWEEN' WHEN abs(sum(x) - total) <= 0.02 * abs(total) THEN 'NEAR' ELSE 'OTHER' END
                        FROM (SELECT try_cast(%s AS DOUBLE) AS x FROM %s WHERE %s) RIGHT JOIN (SELECT %s::DOUBLE AS total) ON true GROUP BY total""".formatted(rounding, plain, RawRows.TABLE, above, DUCKDB.quoteLiteral(total.toString())));
                best = Collections.min(List.of(best, Fit.valueOf(found.text(0))));
            }
        }
        return best;
    }
}
