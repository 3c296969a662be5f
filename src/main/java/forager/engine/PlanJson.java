package forager.engine;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import forager.core.sql.SqlRunner;
import java.util.List;
import java.util.OptionalLong;

/** Reads the JSON in which an engine describes a plan. */
final class PlanJson {
    private static final ObjectMapper JSON = new ObjectMapper();

    private PlanJson() {}

    /** A missing node if the answer is not JSON. */
    static JsonNode ask(SqlRunner session, String explain) {
        String answer = session.query(explain).rows().stream()
                .map(row -> row.text(row.values().size() - 1))
                .collect(joining("\n"));
        try {
            return JSON.readTree(answer);
        } catch (JacksonException notJson) {
            return JSON.missingNode();
        }
    }

    /** An array's items, or else the one value. Engines write a list of one without its brackets. */
    static List<JsonNode> items(JsonNode node) {
        return node.isArray() ? node.valueStream().toList() : node.isMissingNode() ? List.of() : List.of(node);
    }

    /** The values in it, on one line. */
    static String text(JsonNode node) {
        return node.isContainerNode()
                ? node.valueStream().map(PlanJson::text).collect(joining(", "))
                : node.asText().replaceAll("\\s+", " ").strip();
    }

    /** Empty unless it is a number. One that is too large for a long becomes the largest. */
    static OptionalLong rows(String number) {
        return number.matches("\\d+(\\.\\d+)?(E\\+?\\d+)?")
                ? OptionalLong.of(Math.round(Double.parseDouble(number)))
                : OptionalLong.empty();
    }
}
