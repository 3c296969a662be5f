package forager.feature.dashboard;

import forager.core.data.Row;
import forager.core.job.Quantities;
import forager.feature.cube.Amount;
import forager.present.chart.NumberStyle;
import forager.present.tile.Mark;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** How a tile writes its figures. Exports keep every digit. */
record FigureFormat(NumberStyle style) {
    static final FigureFormat SHORT = new FigureFormat(NumberStyle.AUTOMATIC);
    static final FigureFormat FULL = new FigureFormat(NumberStyle.PLAIN);

    String brief(double number) {
        if (!Double.isFinite(number)) {
            return Double.toString(number);
        }
        if (!equals(SHORT)) {
            return style.brief(number);
        }
        double size = Math.abs(number);
        if (size >= 1e15 || (size < 1e-4 && size > 0)) {
            return new BigDecimal(number, new MathContext(3))
                    .stripTrailingZeros()
                    .toString();
        }
        return size >= 100_000
                ? Quantities.compact(number)
                : Quantities.exact(new BigDecimal(number, new MathContext(size < 1 ? 3 : size < 10_000 ? 4 : 5))
                        .setScale(size < 1 ? 7 : 2, RoundingMode.HALF_UP));
    }

    String tick(double number) {
        return equals(SHORT) && Math.abs(number) >= 1000 && Math.abs(number) < 1e15 && number % 100 == 0
                ? Quantities.compact(number)
                : brief(number);
    }

    Mark.Value of(Amount amount) {
        Object value = amount.value();
        String brief = value == null
                ? (amount.estimated() ? "?" : "–")
                : value instanceof Number
                        ? brief(amount.number())
                        : Row.of(value).text(0);
        if (!amount.estimated()) {
            String full = value == null
                    ? "no value"
                    : value instanceof Number number && Double.isFinite(number.doubleValue())
                            ? style.full(number)
                            : brief;
            return new Mark.Value(amount.number(), amount.number(), amount.number(), brief, full);
        }
        return new Mark.Value(
                amount.number(),
                amount.low(),
                amount.high(),
                value == null ? brief : "≈" + brief,
                (value == null ? "not known" : "≈ " + brief) + " (" + interval(amount) + ")");
    }

    private String interval(Amount amount) {
        if (Double.isFinite(amount.low()) && Double.isFinite(amount.high())) {
            FigureFormat ends = equals(SHORT) && brief(amount.low()).equals(brief(amount.high())) ? FULL : this;
            return ends.brief(amount.low()) + " to " + ends.brief(amount.high());
        }
        return Double.isFinite(amount.low())
                ? "at least " + brief(amount.low())
                : Double.isFinite(amount.high())
                        ? "at most " + brief(amount.high())
                        : "the sample is too thin for an interval";
    }

    /** How the first differs from the second: in percent, where that means something, and then in its own units. */
    String difference(Amount first, Amount second) {
        Amount difference = first.minus(second);
        if (!Double.isFinite(difference.number())) {
            return "";
        }
        String sign = (difference.estimated() ? "≈" : "") + (difference.number() > 0 ? "+" : "");
        String units = sign + brief(difference.number()) + (difference.estimated() ? "; " + interval(difference) : "");
        double share = 100 * difference.number() / second.number();
        return second.number() > 0 && first.number() >= 0
                ? sign
                        + (Math.abs(share) < 100
                                ? new BigDecimal(share)
                                        .setScale(1, RoundingMode.HALF_UP)
                                        .toString()
                                : SHORT.brief(Math.rint(share)).replace(",", ""))
                        + "%, " + units
                : units;
    }
}
