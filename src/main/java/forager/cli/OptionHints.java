package forager.cli;

import forager.feature.pipeline.SliceState;
import forager.files.ReadAdvice;
import java.util.Map;

/** Names the option that does what a note or a slice's reason advises. A failure carries its own. */
final class OptionHints {
    private static final Map<String, String> OPTIONS = Map.of(
            ReadAdvice.OTHER_SHEET, "--sheet",
            ReadAdvice.NO_FILL, "--no-fill",
            ReadAdvice.AS_TEXT, "--type COLUMN=string",
            ReadAdvice.AS_MISSING, "--missing WORD",
            SliceState.RUN_AGAIN, "--again");

    private OptionHints() {}

    static String addTo(String note) {
        String hinted = note;
        for (Map.Entry<String, String> option : OPTIONS.entrySet()) {
            if (!note.contains(option.getValue())) {
                hinted = hinted.replace(option.getKey(), option.getKey() + " (" + option.getValue() + ")");
            }
        }
        return hinted;
    }
}
