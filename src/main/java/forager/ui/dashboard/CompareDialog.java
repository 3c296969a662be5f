package forager.ui.dashboard;

import static forager.ui.common.Controls.choice;

import forager.core.filter.Filter;
import forager.core.job.BadRequest;
import forager.feature.dashboard.Chip;
import forager.feature.dashboard.Dashboard;
import forager.feature.dashboard.DashboardTile;
import forager.feature.dashboard.Groups;
import forager.ui.common.DialogService;
import forager.ui.common.Form;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;

/** Chooses two values of a category, two periods, or a filter and the rest. */
final class CompareDialog {
    private static final String REST = "All the rest";

    private CompareDialog() {}

    static void open(DashboardViewModel model, DialogService dialogs) {
        Dashboard dashboard = model.dashboard();
        List<Optional<DashboardTile>> sources = new ArrayList<>(dashboard.tiles().stream()
                .filter(tile -> tile.kind() == DashboardTile.Kind.BARS || tile.kind() == DashboardTile.Kind.TIME)
                .map(Optional::of)
                .toList());
        if (!dashboard.chips().isEmpty()) {
            sources.add(0, Optional.empty());
        }
        if (sources.isEmpty()) {
            model.problem.set("To compare, first select something in a tile, or add a tile of bars or a time series.");
            return;
        }
        ObjectProperty<Optional<DashboardTile>> source = new SimpleObjectProperty<>(sources.get(0));
        ObjectProperty<String> first = new SimpleObjectProperty<>();
        ObjectProperty<String> second = new SimpleObjectProperty<>();
        ObservableList<String> firsts = FXCollections.observableArrayList();
        ObservableList<String> seconds = FXCollections.observableArrayList();
        Map<String, Filter> groups = new LinkedHashMap<>();
        Consumer<Map<String, Filter>> offer = found -> {
            groups.clear();
            groups.putAll(found);
            MeasureFields.offer(List.copyOf(found.keySet()), firsts, List.of(first));
            MeasureFields.offer(
                    Stream.concat(Stream.of(REST), found.keySet().stream()).toList(), seconds, List.of(second));
            second.set(found.size() > 1 && source.get().isPresent() ? firsts.get(1) : REST);
        };
        source.subscribe(now -> now.ifPresentOrElse(
                tile -> model.withGroupsOf(tile, offer),
                () -> offer.accept(dashboard.chips().stream()
                        .collect(Collectors.toMap(Chip::text, Chip::rows, (one, same) -> one, LinkedHashMap::new)))));

        Form form = new Form();
        form.add(
                "By",
                choice(
                        "compare-by",
                        sources,
                        source,
                        each -> each.map(DashboardTile::heading).orElse("A filter")));
        form.add("First, in blue", wide(choice("compare-first", firsts, first)));
        form.add("Second, in orange", wide(choice("compare-second", seconds, second)));
        form.hint("Every tile then shows both, and how the first differs from the second.");
        form.askUntilAccepted(dialogs, "Two groups side by side", "Compare", () -> {
            Filter one = groups.get(first.get());
            if (one == null || first.get().equals(second.get())) {
                throw new BadRequest("Choose two different groups.");
            }
            model.compare(
                    new Groups(
                            one,
                            second.get().equals(REST)
                                    ? new Filter.Except(one)
                                    : groups.getOrDefault(second.get(), one)),
                    source.get());
        });
    }

    private static Node wide(ComboBox<String> list) {
        list.setPrefWidth(300);
        return list;
    }
}
