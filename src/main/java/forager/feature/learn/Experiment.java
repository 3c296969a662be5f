package forager.feature.learn;

import forager.core.job.Progress;
import forager.core.job.Quantities;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Trains and evaluates one request's models: the one to keep, and those that show how it would do on later rows.
 *
 * @param classes their number; 0 for a regression
 */
record Experiment(Dataset data, Splitter splitter, TrainRequest request, int classes, Progress progress) {

    /**
     * For the caller to close.
     *
     * @param noun what the progress calls a training row
     */
    Predictor learn(Split split, Features features, String noun) {
        int[] training = split.training();
        progress.step("Learning from " + Quantities.count(training.length, noun), 0.5);
        Boosting boosting = new Boosting(request, classes, progress);
        return request.learner() == Learner.LINEAR
                ? Linear.fit(data, training, features, boosting)
                : Trees.fit(data, training, splitter.forStopping(training), features, boosting);
    }

    /** @param caveats what to add where a column nearly determines the target, by column */
    Evaluation evaluate(Predictor model, Split split, Features features, Map<String, String> caveats) {
        ModelEvaluator evaluator = evaluator(split, features);
        Performance random = evaluator.performance(model);
        List<Evaluation.Importance> importance = evaluator.importance(model);
        List<Evaluation.Leak> leaks = evaluator.leaks(random.baseline(), caveats);
        TimeCheck check = new TimeCheck(data, splitter, request.task());
        Optional<Evaluation.Latest> latest = check.run(this::learnAndEvaluate);
        boolean latestLeads = latest.isPresent() && latest.get().performance().isMuchWorseThan(random, request.task());
        List<String> notes = new ArrayList<>(splitter.notes());
        notes.addAll(check.notes());
        return new Evaluation(random, latest.stream().toList(), latestLeads, importance, leaks, List.copyOf(notes));
    }

    private Optional<Performance> learnAndEvaluate(Split split) {
        Features features = new Features(data, split.training());
        if (features.inputs().isEmpty()) {
            return Optional.empty();
        }
        try (Predictor model = learn(split, features, "earlier row")) {
            return Optional.of(evaluator(split, features).performance(model));
        }
    }

    private ModelEvaluator evaluator(Split split, Features features) {
        return new ModelEvaluator(data, split, features, request.task(), classes, progress);
    }
}
