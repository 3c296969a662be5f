package forager.ui.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.data.Column;
import forager.core.filter.Field;
import forager.core.sql.TableName;
import forager.feature.cube.Measure;
import forager.feature.cube.Subject;
import forager.feature.dashboard.Dashboard;
import forager.feature.dashboard.DashboardFile;
import forager.feature.dashboard.DashboardTile;
import forager.feature.dashboard.Groups;
import forager.feature.dashboard.Picking;
import forager.feature.dashboard.Pivot;
import forager.feature.profile.RowBreakdown;
import forager.present.chart.NumberStyle;
import forager.present.tile.Mark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class DashboardViewModelTest extends DashboardFixture {
    @Test
    void aClickFiltersEveryOtherTileAndCanBeAddedToExcludedAndUndone() {
        DashboardViewModel model = open();
        assertThat(model.dashboard().tiles())
                .extracting(DashboardTile::key)
                .containsExactly("time day", "bars kind", "histogram price");
        assertThat(marks(model, "bars kind")).containsExactly("b=75", "a=25");

        click(model, "bars kind", "a", Picking.ONLY);
        assertThat(headlines(model)).containsExactly("Rows=25", "Mean price=96");
        assertThat(marks(model, "bars kind")).containsExactly("b=75", "a=25*");
        assertThat(marks(model, "time day")).containsExactly("2024-01-01, Mon=25");

        click(model, "bars kind", "b", Picking.TOGGLE);
        assertThat(model.dashboard().selection().text()).isEqualTo("kind in (a, b)");
        click(model, "bars kind", "a", Picking.EXCLUDE);
        assertThat(headlines(model)).startsWith("Rows=75");
        model.undo();
        model.undo();
        assertThat(headlines(model)).startsWith("Rows=25");
        model.redo();
        model.undo();
        click(model, "bars kind", "a", Picking.ONLY);
        assertThat(model.dashboard().chips()).isEmpty();
    }

    @Test
    void anOutlierIsSetApartAndAMeanThatItPullsOffTheBinsSaysSo() {
        execute("INSERT INTO shop.sales VALUES (100, 'a', 1e6, NULL), (101, 'a', NULL, NULL)");
        DashboardViewModel model = open();
        assertThat(marks(model, "histogram price")).endsWith("190 to under 200=5", "200 or more=1", "No value=1");
        assertThat(model.answers.get().orElseThrow().headlines().get(1).remark())
                .isEqualTo("from outliers");
        model.pick(answer(model, "histogram price"), 3, 1, Picking.ONLY);
        assertThat(model.dashboard().selection().brief()).isEqualTo("price 10 to under 40");
    }

    @Test
    void datesDrillFromYearToDayAndStrayOnesAreSetApart() {
        execute(
                "CREATE TABLE shop.days AS SELECT DATE '2010-01-01' + i::INT AS day FROM range(3653) r(i) UNION ALL VALUES (DATE '1900-01-01'), (NULL), ('infinity')");
        DashboardViewModel model = open(new TableName("shop", "days"));
        assertThat(marks(model, "time day"))
                .startsWith("Before 2010=1", "2010=365")
                .endsWith("No value=2");
        click(model, "time day", "2012", Picking.ONLY);
        assertThat(marks(model, "time day")).hasSize(12).contains("2012-02=29*");
        click(model, "time day", "2012-02", Picking.ONLY);
        click(model, "time day", "2012-02-29, Wed", Picking.ONLY);
        assertThat(marks(model, "time day")).hasSize(29).endsWith("2012-02-28, Tue=1", "2012-02-29, Wed=1*");
        assertThat(headlines(model)).containsExactly("Rows=1");
    }

    @Test
    void manyValuesAreRankedWithTheRestAsOtherAndCanBeSearched() {
        execute(
                "CREATE TABLE shop.towns AS SELECT 't' || a AS town, a * 1.0 AS price FROM range(1, 21) x(a), range(1, 21) y(b) WHERE b <= a");
        DashboardViewModel model = open(new TableName("shop", "towns"));
        assertThat(marks(model, "bars town")).startsWith("t20=20", "t19=19").endsWith("t14=14", "Other=91");
        model.useMeasure(Measure.parse("median(price)", model.dashboard().columns()));
        assertThat(marks(model, "bars town")).endsWith("Other=10");
        click(model, "bars town", "Other", Picking.ONLY);
        assertThat(headlines(model)).startsWith("Rows=91");
        model.search(answer(model, "bars town").tile(), "T2");
        assertThat(marks(model, "bars town")).containsExactly("t20=20", "t2=2*");
    }

    @Test
    void tilesAreAddedAndMovedAndClassesHoldTheirUpperEdge() {
        DashboardViewModel model = open();
        List<Column> columns = model.dashboard().columns();
        model.changeTiles(tiles -> tiles.add(new DashboardTile(
                DashboardTile.Kind.CLASSES,
                List.of(Field.parse("price", columns)),
                RowBreakdown.parseEdges("0, 10"),
                Optional.empty(),
                NumberStyle.AUTOMATIC,
                "Mine",
                1,
                1)));
        model.changeTiles(tiles -> tiles.add(
                DashboardTile.of(DashboardTile.Kind.BOX, Field.parse("kind", columns), Field.parse("price", columns))));
        model.moveTile(3, 0);
        assertThat(model.dashboard().tiles().get(0).heading()).isEqualTo("Mine");
        assertThat(marks(model, "classes price [0, 10]")).containsExactly("Up to 0=1", "Over 0 to 10=5", "Over 10=94");
        assertThat(answer(model, "box kind, price").picture().marks().get(1).describe())
                .isEqualTo("a: 9.6, 48, 96, 144, 182.4");
    }

    @Test
    void twoPeriodsAreComparedInEveryTileAndAPivotHasTotals() throws IOException {
        DashboardViewModel model = open();
        List<Column> columns = model.dashboard().columns();
        model.withGroupsOf(
                model.dashboard().tiles().get(0),
                groups -> model.compare(new Groups(groups.get("2024-02"), groups.get("2024-01")), Optional.empty()));
        assertThat(answer(model, "bars kind").picture().marks())
                .extracting(Mark::describe)
                .containsExactly("b: 50 against 25 (+100%, +25)", "a: 0 against 25 (-100%, -25)");

        model.change(shown -> shown.comparing(Optional.empty())
                .withPivot(new Pivot(
                        List.of(Field.parse("kind", columns)),
                        Optional.of(Field.parse("day:month", columns)),
                        List.of(Measure.parse("mean(price)", columns)))));
        model.page.set(DashboardViewModel.Page.PIVOT);
        model.savePivot();
        rig.run("import", rig.folder.resolve("shop-sales.xlsx"), "--table", "shop.pivoted", "--last-line", 4)
                .succeeded();
        assertThat(rig.rowsOf(new TableName("shop", "pivoted")))
                .containsExactly("Total|98|100|99", "a|96|∅|96", "b|100|100|100");
    }

    @Test
    void aTypedFilterIsAChipWhereTheCountsCanAnswerItAndOtherwiseGoesIntoTheScan() {
        DashboardViewModel model = open();
        for (String typed : List.of("kind = b", "id < 10", "prize > 1")) {
            model.typedFilter.set(typed);
            model.applyTypedFilter();
        }
        assertThat(List.of(
                        model.dashboard().selection().text(),
                        model.dashboard().subject().where(),
                        model.problem.get()))
                .containsExactly("kind = b", "id < 10", "There is no column prize. Did you mean price?");
        assertThat(headlines(model)).startsWith("Rows=7");
    }

    @Test
    void aSavedDashboardOpensForAColleagueAndSaysWhatItsTableNoLongerHas() throws IOException {
        DashboardViewModel model = open();
        click(model, "bars kind", "a", Picking.ONLY);
        model.save("Kinds <b>", "For Monday", () -> {});
        model.saveReport("html");
        Path saved = workbench.dashboards().all().get(0).file();
        assertThat(saved).content().contains("\"table\" : \"sales\"", "\"filter\" : \"kind = a\"", "For Monday");
        assertThat(rig.folder.resolve("Kinds -b-.html"))
                .content()
                .contains("Kinds &lt;b&gt;", "For Monday", "From shop.sales on Local", "Only rows where kind = a");
        Path sent = Files.copy(saved, rig.folder.resolve("sent.json"));
        assertThat(open(sent, connection).dashboard()).isEqualTo(model.dashboard());

        execute("ALTER TABLE shop.sales DROP day");
        DashboardViewModel later = open(sent, connection);
        assertThat(later.counts.leftOut.get()).contains("A tile is left out. There is no column day.");
        assertThat(headlines(later)).startsWith("Rows=25");

        Files.writeString(sent, "{\"tiles\": [");
        assertThat(problemOf(open(sent, connection).counts.check))
                .contains("not a dashboard that Forager can read, at line 1");
    }

    @Test
    void aQueryInSomeoneElsesFileWaitsForRunAndMayOnlyRead() throws IOException {
        Path sent = rig.folder.resolve("sent.json");
        for (String query : List.of("DELETE FROM sales", "SELECT 1; DELETE FROM sales", "SELECT kind FROM sales")) {
            DashboardFile.of(Dashboard.empty(Subject.ofQuery("shop", query), List.of()))
                    .write(sent);
            DashboardViewModel model = open(sent, connection);
            assertThat(model.counts.plan()).contains("if you trust it");
            model.counts.run(false);
            if (query.contains("DELETE")) {
                assertThat(problemOf(model.counts.scan)).contains("does nothing but read");
            } else {
                assertThat(marks(model, "bars kind")).containsExactly("b=75", "a=25");
            }
        }
    }
}
