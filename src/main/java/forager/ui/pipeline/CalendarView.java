package forager.ui.pipeline;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.feature.pipeline.Backfill;
import forager.feature.pipeline.SliceState;
import forager.feature.pipeline.TimeWindow;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.time.format.TextStyle;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A month, in which each day says how its slices stand. */
final class CalendarView extends VBox {
    private static final List<SliceState.Status> WORST_FIRST = List.of(
            SliceState.Status.RUNNING,
            SliceState.Status.UNSURE,
            SliceState.Status.FAILED,
            SliceState.Status.WAITING,
            SliceState.Status.DONE);

    private final PipelineViewModel model;
    private final GridPane grid = named("calendar", styled(new GridPane(), "calendar"));
    private final Map<LocalDate, Button> days = new HashMap<>();

    CalendarView(PipelineViewModel model) {
        super(4);
        this.model = model;
        Label title = label("", Styles.TEXT_BOLD);
        title.textProperty().bind(model.month.map(DateTimeFormatter.ofPattern("MMMM uuuu", Locale.US)::format));
        getChildren()
                .addAll(
                        row(
                                iconButton(
                                        Feather.CHEVRON_LEFT,
                                        "The month before",
                                        () -> model.month.set(model.month.get().minusMonths(1))),
                                spacer(),
                                title,
                                spacer(),
                                button(
                                        "Today",
                                        () -> model.month.set(YearMonth.from(TimeWindow.now())),
                                        Styles.FLAT,
                                        Styles.SMALL),
                                iconButton(
                                        Feather.CHEVRON_RIGHT,
                                        "The month after",
                                        () -> model.month.set(model.month.get().plusMonths(1)))),
                        grid);
        setMinWidth(USE_PREF_SIZE);
        model.month.subscribe(this::layOut);
        model.entries.subscribe((before, now) -> fill());
        model.day.subscribe((before, now) -> fill());
    }

    private void layOut(YearMonth month) {
        grid.getChildren().clear();
        days.clear();
        for (DayOfWeek weekday : DayOfWeek.values()) {
            grid.add(
                    label(weekday.getDisplayName(TextStyle.SHORT, Locale.US), Styles.TEXT_MUTED, Styles.TEXT_SMALL),
                    weekday.getValue() - 1,
                    0);
        }
        for (int number = 1; number <= month.lengthOfMonth(); number++) {
            LocalDate date = month.atDay(number);
            int place = month.atDay(1).getDayOfWeek().getValue() + number - 2;
            Button day = named("day-" + date, button("", () -> model.day.set(date), "day"));
            days.put(date, day);
            grid.add(day, place % 7, 1 + place / 7);
        }
        fill();
    }

    private void fill() {
        days.forEach((date, day) -> {
            List<Backfill.Entry> entries = model.on(date).stream()
                    .filter(entry -> !entry.state().untouched()
                            || model.pipeline.isActiveIn(entry.slice().window()))
                    .toList();
            List<SliceState.Status> states =
                    entries.stream().map(entry -> entry.state().status()).toList();
            Optional<SliceState.Status> worst =
                    WORST_FIRST.stream().filter(states::contains).findFirst();
            day.setText(date.getDayOfMonth()
                    + worst.map(status -> "\n" + (states.size() == 1 ? "" : Collections.frequency(states, status) + " ")
                                    + status.word())
                            .orElse(""));
            String whole = date + ": " + (entries.isEmpty() ? "no slice" : Backfill.summary(entries));
            day.setAccessibleText(whole);
            day.setTooltip(new Tooltip(whole));
            WORST_FIRST.forEach(status -> day.pseudoClassStateChanged(
                    PseudoClass.getPseudoClass(status.word()), worst.equals(Optional.of(status))));
            day.pseudoClassStateChanged(PseudoClass.getPseudoClass("chosen"), date.equals(model.day.get()));
        });
    }
}
