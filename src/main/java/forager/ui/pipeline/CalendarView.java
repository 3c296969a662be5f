package forager.ui.pipeline;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.caption;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.linkButton;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.feature.pipeline.Backfill;
import forager.feature.pipeline.SliceState;
import forager.feature.pipeline.TimeWindow;
import forager.ui.common.ColumnPane;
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
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.GridPane;
import org.kordamp.ikonli.feather.Feather;

/** A month, in which each day shows the state of its slices. */
final class CalendarView extends ColumnPane {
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
        setSpacing(4);
        this.model = model;
        Label title =
                label(model.month.map(DateTimeFormatter.ofPattern("MMMM uuuu", Locale.US)::format), Styles.TEXT_BOLD);
        Node earlier = iconButton(Feather.CHEVRON_LEFT, "The month before", () -> turn(-1));
        Node later = iconButton(Feather.CHEVRON_RIGHT, "The month after", () -> turn(1));
        Node today = linkButton("Today", () -> model.month.set(YearMonth.from(TimeWindow.now())));
        add(row(earlier, spacer(), title, spacer(), today, later), grid);
        setMinWidth(USE_PREF_SIZE);
        model.month.subscribe(this::layOut);
        model.entries.subscribe((before, now) -> fill());
        model.day.subscribe((before, now) -> fill());
    }

    private void turn(int months) {
        model.month.set(model.month.get().plusMonths(months));
    }

    private void layOut(YearMonth month) {
        grid.getChildren().clear();
        days.clear();
        for (DayOfWeek weekday : DayOfWeek.values()) {
            grid.add(caption(weekday.getDisplayName(TextStyle.SHORT, Locale.US)), weekday.getValue() - 1, 0);
        }
        for (int number = 1; number <= month.lengthOfMonth(); number++) {
            LocalDate date = month.atDay(number);
            int place = month.atDay(1).getDayOfWeek().getValue() + number - 2;
            Button day = button("day-" + date, "", () -> model.day.set(date), "day");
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
                    + worst.map(status -> "\n" + count(states, status)).orElse(""));
            String whole = date + ": " + (entries.isEmpty() ? "no slice" : Backfill.summary(entries));
            day.setAccessibleText(whole);
            day.setTooltip(new Tooltip(whole));
            WORST_FIRST.forEach(status -> day.pseudoClassStateChanged(
                    PseudoClass.getPseudoClass(status.word()), worst.equals(Optional.of(status))));
            day.pseudoClassStateChanged(PseudoClass.getPseudoClass("chosen"), date.equals(model.day.get()));
        });
    }

    private static String count(List<SliceState.Status> states, SliceState.Status status) {
        return (states.size() == 1 ? "" : Collections.frequency(states, status) + " ") + status.word();
    }
}
