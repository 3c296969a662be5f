package forager.feature.learn;

import forager.core.job.Progress;
import forager.core.job.Quantities;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Learns and judges one request's models: the one to keep, and those that show how it would do on later rows. */
final class Experiment {
    private final Dataset data;
    private final Splitter splitter;
    private final TrainRequest request;
    private final int classes;
    private final Progress progress;

    /** @param classes their number; 0 for a regression */
    Experiment(Dataset data, Splitter splitter, TrainRequest request, int classes, Progress progress) {
        this.data = data;
        this.splitter = splitter;
        this.request = request;
        this.classes = classes;
        this.progress = progress;
    }

    /**
     * For the caller to close.
     *
     * @param noun what the progress calls a training row
     */
    Predictor learn(Split split, Features features, String noun) {
        int[] training = split.training();
        progress.step("Learning from " + Quantities.count(training.length, noun));
        return request.learner() == Learner.LINEAR
                ? Linear.fit(data, training, features, classes, request, progress)
                : Trees.fit(data, training, splitter.forStopping(training), features, classes, request, progress);
    }

    /** @param caveats what to add where a column nearly determines the target, by column */
    Evaluation evaluate(Predictor model, Split split, Features features, Map<String, String> caveats) {
        ModelEvaluator evaluator = judge(split, features);
        Performance random = evaluator.performance(model);
        List<Evaluation.Importance> importance = evaluator.importance(model);
        List<Evaluation.Leak> leaks = evaluator.leaks(random.baseline(), caveats);
        TimeCheck check = new TimeCheck(data, splitter, request.task());
        Optional<Evaluation.Latest> latest = check.run(this::learnAndJudge);
        return new Evaluation(
                random,
                latest.stream().toList(),
                latest.isPresent() && latest.get().performance().isMuchWorseThan(random, request.task()),
                importance,
                leaks,
                Stream.concat(splitter.notes().stream(), check.notes().stream()).toList());
    }

    private Optional<Performance> learnAndJudge(Split split) {
        Features features = new Features(data, split.training());
        if (features.inputs().isEmpty()) {
            return Optional.empty();
        }
        try (Predictor model = learn(split, features, "earlier row")) {
            return Optional.of(judge(split, features).performance(model));
        }
    }

    private ModelEvaluator judge(Split split, Features features) {
        return new ModelEvaluator(data, split, features, request.task(), classes, progress);
    }
}
