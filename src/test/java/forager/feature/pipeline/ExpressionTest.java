package forager.feature.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import forager.core.job.Failure;
import forager.core.job.SecretValues;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionTest {
    private static final TimeWindow WINDOW =
            new TimeWindow(TimeWindow.time("2024-03-01T15:04:05"), TimeWindow.time("2024-03-02"));

    private static String value(String property) {
        return new Expression.Scope("p", true, WINDOW, new SecretValues(), name -> name + "!").text(property);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
            $$Text.Format('y={0:yyyy}/m={0:MM}/d={0:dd}', SliceStart) | y=2024/m=03/d=01
            $$Text.Format('{0:%M}-{0:%d} {0:hh tt} {0:H:m:s.fff} {1:ddd MMMM yy}', WindowStart, WindowEnd) | 3-1 03 PM 15:4:5.000 Sat March 24
            $$Text.Format('{0:yyyy-MM-dd}', Date.AddDays(SliceStart, -1)) | 2024-02-29
            $$Text.Format('a = \\'{0:yyyyMMddTHH}\\' ${{x}}', Time.AddHours(SliceEnd, -6)) | a = '20240301T18' ${x}
            $$Text.Format('{0:MM-dd}', Date.AddDays(SliceStart, - Date.DayOfWeek(SliceStart))) | 02-25
            $$Text.Format('{0:s} {1:00} {2}', Date.EndOfMonth(Date.AddMonths(SliceStart, -1)), Date.Day(SliceStart), Date.DayOfWeek(SliceStart)) | 2024-02-29T23:59:59 01 Friday
            $$Text.Format('{0:"day" \\d d}', DateTime.From('2020-05-06')) | day d 6
            $$Text.Format('{0:MM-dd}', Date.AddDays(SliceStart, -7 - Date.DayOfWeek(SliceStart))) | 02-18
            @trigger().outputs.windowStartTime | 2024-03-01T15:04:05Z
            @concat('it''s ', pipeline().parameters.a, pipeline().parameters['b c']) | it's a!b c!
            wasb://c@a/@{formatDateTime(addDays(trigger().outputs.windowEndTime, -2), 'yyyy/MM/dd')}/x | wasb://c@a/2024/02/29/x
            @startOfMonth('2024-03-09T01:00:00+02:00') | 2024-03-01T00:00:00.0000000Z
            @@x @@{y} | @x @{y}
            """)
    void expressionsOfBothVersionsGiveWhatDataFactoryDocuments(String property, String expected) {
        assertThat(value(property)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
            $$Text.Format('{0:yyyy}', WindowsStart) | the variable WindowsStart
            $$Date.Easter(SliceStart) | the function Date.Easter
            $$Text.Format('{1:yyyy}', SliceStart) | no value for {1:yyyy}
            $$Text.Format('{0}', SliceStart) | depends on a culture
            $$Text.Format('${x}') | a brace in a format is doubled
            $$Date.AddYears(SliceStart, 999999999999) | out of range
            @activity('a').output | does not know activity().output
            @concat('a' | it ends too soon
            @utcnow() | the same day
            """)
    void whatCannotBeWorkedOutIsNamed(String property, String message) {
        assertThatThrownBy(() -> value(property)).isInstanceOf(Failure.class).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"frequency": "Day", "interval": 1, "offset": "06:00:00"} | 2024-03-01 06:00 to 2024-03-02 06:00
            {"frequency": "week"} | 2024-03-04 to 2024-03-11
            {"frequency": "Month", "interval": "2", "anchorDateTime": "2023-02-15"} | 2024-04-01 to 2024-06-01
            {"frequency": "Hour", "interval": 23, "anchorDateTime": "2024-02-29T08:30:00"} | 2024-03-01 07:00 to 2024-03-02 06:00
            {"frequency": "Minute", "interval": 15, "offset": "-00:05:00"} | 2024-03-01 00:10 to 00:25
            """)
    void windowsFollowTheAnchorAndTheOffsetWithNoGap(String json, String first) throws IOException {
        TimeWindow range = new TimeWindow(TimeWindow.time("2024-03-01"), TimeWindow.time("2024-06-02"));
        List<TimeWindow> windows = Schedule.of(new DocumentNode(new ObjectMapper().readTree(json), ""))
                .startingIn(range);

        assertThat(windows.get(0)).hasToString(first);
        assertThat(IntStream.range(1, windows.size()))
                .allMatch(i -> windows.get(i).start().equals(windows.get(i - 1).end()));
        assertThat(windows.get(windows.size() - 1).start()).isBefore(range.end());
        assertThat(windows.get(windows.size() - 1).end()).isAfterOrEqualTo(range.end());
    }
}
