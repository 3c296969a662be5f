package forager.feature.learn;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import forager.core.home.StoredFormat;
import java.util.List;

/** The formats of the JSON in a model's file. */
final class ModelFormats {
    /** A linear model's weights. */
    record Weights(List<Linear.Score> scores) {
        static final StoredFormat<Weights> FORMAT = StoredFormat.first(Weights.class);
    }

    static final StoredFormat<ModelCard> CARD =
            StoredFormat.first(ModelCard.class).then(ModelFormats::addScalingsAndLatestRows);

    private ModelFormats() {}

    /** Format 1 scaled no numbers for trees, and had one set of held-out rows. */
    private static void addScalingsAndLatestRows(ObjectNode card) {
        ObjectNode none = card.objectNode().put("offset", 0.0).put("scale", 1.0);
        card.set("targetScaling", none);
        for (JsonNode input : card.path("inputs")) {
            if (input instanceof ObjectNode fields) {
                fields.set("scaling", none);
            }
        }
        if (card.path("evaluation") instanceof ObjectNode evaluation) {
            ObjectNode random = evaluation.putObject("random").put("standardError", 0.0);
            List.of("trainingRows", "heldOutRows").forEach(name -> random.set(name, card.remove(name)));
            List.of("scores", "baseline", "confusion", "cuts", "pairs")
                    .forEach(name -> random.set(name, evaluation.remove(name)));
            evaluation.putArray("latest");
            evaluation.put("latestLeads", false);
            evaluation.putArray("notes");
        }
    }
}
