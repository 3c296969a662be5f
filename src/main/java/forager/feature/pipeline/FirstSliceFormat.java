package forager.feature.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import forager.core.job.BadRequest;
import forager.core.job.SecretValues;
import forager.core.sql.Redaction;
import forager.engine.Dialects;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Migrates a slice's record from 0.1.0, which kept secrets, and recorded a write's outcome only as a sentence. */
final class FirstSliceFormat {
    private static final String UNKNOWN_FATE = "It may or may not have taken effect";
    private static final String KILLED = "Forager was stopped after it had sent a statement that writes: ";
    private static final Pattern TIME = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d) (\\d\\d:\\d\\d:\\d\\d) ");
    private static final Pattern ECHO = Pattern.compile("INFO +: (?:Compiling|Executing) command\\([^)]*\\): ");
    private static final Pattern SERVER_LINE =
            Pattern.compile("(INFO|WARN|ERROR|DEBUG) *: |Statement \\d+ of \\d+$|Done$");

    private FirstSliceFormat() {}

    static void migrate(ObjectNode stored) {
        String status = stored.path("status").asText();
        String reason = stored.path("reason").asText();
        // A running slice had a reason from when it sent its first write.
        boolean unanswered = (status.equals("RUNNING") && !reason.isEmpty())
                || (status.equals("UNSURE") && (reason.contains(UNKNOWN_FATE) || reason.startsWith(KILLED)));
        boolean wrote = !status.equals("RUNNING") && stored.path("attempts").asInt() > 0;
        stored.put("lastWrite", unanswered ? "UNANSWERED" : wrote ? "ENDED" : "NONE");
        stored.put("wroteMillis", 0);
        if (!(stored.path("log") instanceof ArrayNode log)
                || !stored.path("reason").isTextual()) {
            return;
        }
        List<String> times = new ArrayList<>();
        List<String> lines = new ArrayList<>();
        for (JsonNode line : log) {
            Matcher time = TIME.matcher(line.asText());
            times.add(time.lookingAt() ? time.group() : "");
            lines.add(line.asText().substring(times.get(times.size() - 1).length()));
        }
        if (!times.isEmpty()) {
            stored.put("wroteMillis", millis(times.get(times.size() - 1)));
        }
        SecretValues secrets = new SecretValues();
        for (String text : textsIn(lines, reason)) {
            // The record does not say which warehouse it is from.
            Dialects.ALL.stream().forEach(dialect -> Redaction.of(text, dialect).addSecretsTo(secrets));
        }
        stored.put("reason", secrets.hide(reason));
        for (int i = 0; i < lines.size(); i++) {
            log.set(i, times.get(i) + secrets.hide(lines.get(i)));
        }
    }

    /** Hive's log repeats a statement line by line. Here each is in one piece again. */
    private static List<String> textsIn(List<String> lines, String reason) {
        List<String> texts = new ArrayList<>(List.of(reason.replace(KILLED, "")));
        boolean inEcho = false;
        for (String line : lines) {
            Matcher echo = ECHO.matcher(line);
            if (inEcho && !SERVER_LINE.matcher(line).lookingAt()) {
                texts.set(texts.size() - 1, texts.get(texts.size() - 1) + "\n" + line);
            } else {
                inEcho = echo.lookingAt();
                texts.add(inEcho ? line.substring(echo.end()) : line);
            }
        }
        return texts;
    }

    private static long millis(String time) {
        try {
            return TimeWindow.time(time).toInstant(ZoneOffset.UTC).toEpochMilli();
        } catch (BadRequest unreadable) {
            return 0;
        }
    }
}
