package forager.feature.cube;

/** Estimates from a sample in which each unit had the same chance. A unit is a row, or several that are equal and so are drawn together. */
record Estimates(int shift) {
    static final double Z = 1.96;
    /** With fewer, the spread that is seen says too little of the true one. */
    static final int FEWEST_UNITS = 30;
    /** How much a lopsided distribution widens an interval, from the first term of its Edgeworth expansion. */
    private static final double PER_SKEW = (2 * Z * Z + 1) / 6;

    double scale() {
        return 1L << shift;
    }

    /** The share of the rows that the sample leaves out. */
    double unseen() {
        return 1 - 1 / scale();
    }

    /** A score interval, which is right for small counts too. */
    Amount count(double rows, double sumOfSquares) {
        double unit = rows == 0 ? 1 : sumOfSquares / rows;
        double units = rows / unit;
        double centre = units + Z * Z * unseen() / 2;
        double margin = Z * Math.sqrt(unseen() * (units + Z * Z * unseen() / 4)) + 0.5;
        return Amount.between(
                Math.round(rows * scale()),
                Math.max(rows, (centre - margin) * unit * scale()),
                (centre + margin) * unit * scale());
    }

    Amount sum(double sum, double sumOfSquares, double largest, double units) {
        double error = Math.sqrt(sumOfSquares);
        return around(sum * scale(), error * scale(), largest / error, units);
    }

    /**
     * @param residualVariance of each unit's numerator less the ratio times its denominator
     * @param skew the largest deviation's share of the root of the sum of all their squares
     */
    Amount ratio(double ratio, double denominator, double residualVariance, double skew, double units) {
        return around(ratio, Math.sqrt(units * residualVariance) / Math.abs(denominator), skew, units);
    }

    private Amount around(double value, double error, double skew, double units) {
        double margin = (Z + PER_SKEW * skew) * error * Math.sqrt(unseen());
        return units < FEWEST_UNITS || !(margin > 0)
                ? Amount.unbounded(value)
                : Amount.between(value, value - margin, value + margin);
    }
}
