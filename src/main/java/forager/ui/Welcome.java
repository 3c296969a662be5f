package forager.ui;

import static forager.ui.common.Controls.bold;
import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.paragraph;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.spoken;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.feature.pack.Packs;
import forager.ui.common.Focus;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** What the window shows while no tab is open. */
final class Welcome {
    private Welcome() {}

    static Node of(Workspace workspace) {
        Supplier<ConnectionScreens> current = workspace.current::get;
        HBox ways = styled(
                row(
                        card(
                                "welcome-connect",
                                Feather.SERVER,
                                "Connect to a cluster",
                                "Browse, explore and query the tables on a HiveServer2 or on Spark.",
                                () -> workspace.edit(Optional.empty())),
                        card(
                                "welcome-add-data",
                                Feather.FILE_PLUS,
                                "Add your own files",
                                "CSV, Excel, Parquet or JSON. You can drop them on this window.",
                                () -> current.get().addData(List.of())),
                        card(
                                "try-example",
                                Feather.COMPASS,
                                "Try the taxi example",
                                "Generated trips on this computer, from charts to a model.",
                                () -> workspace.local().open(List.of("overview", Packs.WALKTHROUGH)))),
                "centred");
        String keys = "Search tables, columns and commands with %s. Start a query with %s."
                .formatted(
                        KeyCombination.valueOf(Commands.SEARCH_KEYS).getDisplayText(),
                        KeyCombination.valueOf(Commands.QUERY_KEYS).getDisplayText());
        VBox page = new VBox(
                Focus.restingPlace(),
                label("Open a table, and understand it by clicking", Styles.TITLE_4),
                ways,
                paragraph(keys, Styles.TEXT_MUTED));
        return named("welcome", styled(page, "placeholder"));
    }

    private static Button card(String id, Ikon icon, String title, String text, Runnable action) {
        Button card = spoken(title + ". " + text, button(id, "", action, "welcome-card"));
        VBox lines = new VBox(
                8, styled(new FontIcon(icon), "welcome-icon"), bold(title), paragraph(text, Styles.TEXT_MUTED));
        lines.setPrefSize(170, 116);
        lines.setMinSize(170, 116);
        card.setGraphic(lines);
        return card;
    }
}
