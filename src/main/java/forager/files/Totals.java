package forager.files;

import static forager.script.Dialect.LOCAL;

import forager.warehouse.Row;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/** Decides whether a table's last row is the total of the others. */
record Totals(Staging staging, List<RawColumn> columns) {
    private static final String WORD =
            "(sub-?|gesamt)?(totals?|sum|summe)|(ins)?gesamt|totale|totaa?l?t|totaal|summa|suma|i alt|yhteensä|razem|celkem|итого|всего|合計|合计|总计|總計|합계";
    private static final Pattern LABEL = Pattern.compile(
            "(?iuU)\\W*((grand|overall|column) )?(" + WORD + ")( (général|general|geral|result))?[\\W\\d]*");
    private static final Pattern HINT = Pattern.compile("(?iuU)\\b(" + WORD + "|^all|^overall)\\b");

    private enum Fit {
        SUM,
        NEAR,
        BETWEEN,
        OTHER
    }

    private static int labelColumn(Line line) {
        return line.filledColumns()
                .filter(column -> RowPattern.isWords(line, column))
                .findFirst()
                .orElse(line.size());
    }

    /** Whether its first words say "Total" and little else. */
    static boolean isLabelled(Line line) {
        return line.declaredTotal()
                || LABEL.matcher(line.cell(labelColumn(line))).matches();
    }

    private static boolean isHinted(Line line) {
        return line.filledColumns()
                .anyMatch(column -> line.cell(column).length() < 60
                        && HINT.matcher(line.cell(column)).find());
    }

    static boolean couldBe(Line line, Header header) {
        boolean unlabelled = labelColumn(line) == line.size() && line.filled() < header.rows().filled;
        return line.declaredTotal() || isHinted(line) || unlabelled;
    }

    /** @param above the condition that the rows above it meet */
    boolean isTotal(Line line, String above) {
        if (line.declaredTotal()) {
            return true;
        }
        List<Fit> fits = line.filledColumns()
                .filter(column -> Numbers.isNumber(line.cell(column)))
                .mapToObj(column -> fit(line, column, above))
                .toList();
        // A rate or a mean lies between its column's ends.
        boolean agrees = fits.contains(Fit.SUM) && !fits.contains(Fit.OTHER) && !fits.contains(Fit.NEAR);
        boolean unclear;
        if (isLabelled(line)) {
            String label = columns.get(labelColumn(line)).sql() + " = " + LOCAL.text(line.cell(labelColumn(line)));
            if (!agrees && staging.count(above + " AND " + label) > 0) {
                staging.notes.add("Several rows are labelled " + Line.quote(line.cell(labelColumn(line)), 40)
                        + ". They were all kept.");
                return false;
            }
            unclear = !agrees && !fits.isEmpty();
        } else {
            boolean several = staging.count(above) > 1;
            unclear = several
                    && (isHinted(line) ? !agrees && (fits.contains(Fit.SUM) || fits.contains(Fit.NEAR)) : agrees);
            agrees &= several && isHinted(line);
        }
        if (unclear && staging.count(above) > 0) {
            throw new Ambiguity(
                    "line " + line.number() + " could be a total or a row: " + line.quoted()
                            + (isHinted(line)
                                    ? ". Its numbers are not the sums of the rows above."
                                    : " has no label, but is the sum of the rows above."),
                    new Ambiguity.Choice("skip it", ReadOption.LAST_LINE, String.valueOf(line.number() - 1)),
                    new Ambiguity.Choice("keep it", ReadOption.LAST_LINE, String.valueOf(line.number())));
        }
        return agrees;
    }

    /** The best under either decimal mark, which is not known yet. */
    private Fit fit(Line line, int column, String above) {
        Fit best = Fit.OTHER;
        String text = Numbers.withoutUnit(
                line.numbers().get(column) ? line.cell(column).replace('.', DecimalMark.STORED) : line.cell(column));
        for (DecimalMark mark : DecimalMark.values()) {
            if (mark.fits(text) && !text.matches("(?i).*inf.*")) {
                BigDecimal total = new BigDecimal(mark.plain(text));
                String value = "try_cast("
                        + mark.plainInSql(Numbers.withoutUnitInSql(
                                Survey.trimmed(columns.get(column).sql()), Numbers.UNIT))
                        + " AS DOUBLE)";
                // Each figure may have been rounded by half of its last digit.
                double rounding = total.ulp().doubleValue() / 2;
                Row found = staging.engine.row(
                        """
                        SELECT CASE WHEN total <> 0 AND abs(sum(x) - total) <= least(%s * (count(x) + 1), 1e-3 * abs(total)) + 1e-9 * abs(total) THEN 'SUM'
                          WHEN total BETWEEN min(x) AND max(x) THEN 'BETWEEN' WHEN abs(sum(x) - total) <= 0.02 * abs(total) THEN 'NEAR' ELSE 'OTHER' END
                        FROM (SELECT %s AS x FROM %s WHERE %s) RIGHT JOIN (SELECT %s::DOUBLE AS total) ON true GROUP BY total""".formatted(rounding, value, Staging.TABLE, above, LOCAL.text(total.toString())));
                best = Collections.min(List.of(best, Fit.valueOf(found.text(0))));
            }
        }
        return best;
    }
}
