package forager.feature.learn;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/** A dataset's features, as preprocessing that was fitted on some training rows makes them. */
final class Features {
    private final List<ModelInput> inputs = new ArrayList<>();
    private final List<IntToDoubleFunction> coders = new ArrayList<>();
    private final Map<String, String> leftOut = new LinkedHashMap<>();

    Features(Dataset data, int[] training) {
        for (FeatureValues values : data.features) {
            Optional<String> reason = values.whyUnusable(training);
            if (reason.isPresent()) {
                leftOut.put(values.column.name(), reason.get());
            } else {
                ModelInput input = values.fit(training);
                inputs.add(input);
                coders.add(values.codesFor(input));
            }
        }
        // A time is used if any of its parts is.
        inputs.forEach(input -> leftOut.remove(input.column()));
    }

    List<ModelInput> inputs() {
        return inputs;
    }

    /** The reason for each column that gave no input. */
    Map<String, String> leftOut() {
        return leftOut;
    }

    /** One input's code for each row. */
    IntToDoubleFunction column(int input) {
        return coders.get(input);
    }

    /** The inputs' codes, a row each. */
    double[][] codes(int[] rows) {
        double[][] codes = new double[rows.length][coders.size()];
        for (int i = 0; i < coders.size(); i++) {
            IntToDoubleFunction coder = coders.get(i);
            for (int row = 0; row < rows.length; row++) {
                codes[row][i] = coder.applyAsDouble(rows[row]);
            }
        }
        return codes;
    }
}
