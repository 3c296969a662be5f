package forager.present.chart;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Quantities;
import java.util.List;

/**
 * Measures the rows of each cell of a heat map.
 *
 * @param totals each cell's two indexes, and its value
 */
record CellTotals(Result totals, HeatSide across, HeatSide up, boolean logarithmic, String note) {
    static CellTotals of(ChartSpec spec, ChartRows rows) {
        HeatSide across = HeatSide.of(spec.x().get(0), rows);
        HeatSide up = HeatSide.of(spec.y().get(0), rows);
        int x = rows.indexOf(spec.x().get(0));
        int y = rows.indexOf(spec.y().get(0));
        Tallies<List<Integer>> cells = new Tallies<>(spec, rows);
        long[] missingFarAndRare = new long[3];
        rows.forEach(row -> {
            List<Integer> cell =
                    List.of(across.cellOf().applyAsInt(row), up.cellOf().applyAsInt(row));
            if (!cell.contains(-1)) {
                cells.add(cell, row);
            } else if ((cell.get(0) < 0 ? across : up).layout() == HeatSide.Layout.BINS) {
                missingFarAndRare[Double.isFinite(row.position(cell.get(0) < 0 ? x : y)) ? 1 : 0]++;
            } else {
                missingFarAndRare[2]++;
            }
        });
        String rare =
                missingFarAndRare[2] == 0 ? "" : " Not drawn: " + Quantities.count(missingFarAndRare[2], "row") + ".";
        String note = across.note()
                + up.note()
                + rare
                + cells.noteOnSums()
                + cells.noteOnSkipped()
                + Bulk.noteOnFar(missingFarAndRare[1])
                + ChartRows.noteOnMissing(missingFarAndRare[0]);
        // Most rows crowd into a few bins, which would leave all the others one colour.
        boolean logarithmic =
                spec.by().isEmpty() && across.layout() == HeatSide.Layout.BINS && up.layout() == HeatSide.Layout.BINS;
        return new CellTotals(table(spec, cells), across, up, logarithmic, note.strip());
    }

    /** A row for each cell that has a value: its two places, and that value. */
    static <N extends Number> Result table(ChartSpec spec, Tallies<List<N>> cells) {
        List<Column> columns = Column.withDistinctNames(List.of(
                new Column(spec.x().get(0), "double"),
                new Column(spec.y().get(0), "double"),
                cells.results().get(0)));
        List<Row> totals = cells.groups().entrySet().stream()
                .map(cell -> Row.of(
                        cell.getKey().get(0),
                        cell.getKey().get(1),
                        cell.getValue().get(0).result()))
                .filter(row -> row.get(2) != null)
                .toList();
        return new Result(columns, totals, /* cutOff= */ false);
    }

    Drawing draw(Palette palette, NumberStyle numbers) {
        return GridChart.ofCells(totals, logarithmic, palette, numbers)
                .drawSides(across, up)
                .noting(note);
    }
}
