package forager.feature.pipeline;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;

/** A slice whose write may still be running on the server. No slice of its pipeline runs until the user settles it. */
public final class UnconfirmedWrite {
    /** Whose slice it is, as seen from a run. */
    enum Owner {
        THIS_RUN,
        /** A run with other values for the same parameters. */
        OTHER_VALUES,
        /** A run from before the pipeline's parameters changed, or one whose values are not on record. */
        OTHER_PARAMETERS,
        /** A run by 0.1.0 of an activity of the same name, perhaps in another pipeline. */
        UNKNOWN
    }

    private final SliceFile file;
    private final String activity;
    private final Owner owner;
    private final Map<String, String> parameters;

    UnconfirmedWrite(SliceFile file, String activity, Owner owner, Map<String, String> parameters) {
        this.file = file;
        this.activity = activity;
        this.owner = owner;
        this.parameters = parameters;
    }

    SliceFile file() {
        return file;
    }

    public TimeWindow window() {
        return file.window();
    }

    /** As "load, 2024-05-04 to 2024-05-05 (region=eu)". */
    public String slice() {
        String values = parameters.entrySet().stream()
                .map(value -> value.getKey() + "=" + value.getValue())
                .collect(joining(", "));
        return activity + ", " + window()
                + switch (owner) {
                    case THIS_RUN -> "";
                    case UNKNOWN -> " (run by Forager 0.1.0 with other values, or in another pipeline)";
                    case OTHER_VALUES, OTHER_PARAMETERS ->
                        " (" + (values.isEmpty() ? "with other parameters" : values) + ")";
                };
    }

    public String explanation() {
        return "The pipeline is halted by " + slice()
                + ". A write of that slice got no answer, and may still be running.";
    }

    /** The command line's options that reach it. */
    public String options() {
        StringBuilder options = new StringBuilder(
                "--from " + TimeWindow.iso(window().start()) + " --to " + TimeWindow.iso(window().end()));
        if (owner == Owner.THIS_RUN || owner == Owner.OTHER_VALUES) {
            parameters.forEach((name, value) -> options.append(" --param " + quoted(name + "=" + value)));
        }
        return options.toString();
    }

    private static String quoted(String argument) {
        return argument.matches("[\\w=.:/-]+") ? argument : "'" + argument.replace("'", "'\\''") + "'";
    }

    /** Whether the user's decision on these slices covers this one. If no activity has its name any more, its time decides. */
    boolean isAmong(List<Slice> slices, Pipeline pipeline) {
        boolean named = pipeline.activities().stream().anyMatch(file::isOf);
        return owner != Owner.OTHER_VALUES
                && slices.stream()
                        .anyMatch(
                                slice -> slice.window().overlaps(window()) && (!named || file.isOf(slice.activity())));
    }

    /** Ends the halt. The slice stays unsure. */
    void lift() {
        file.write(file.read().interrupted().settled());
    }

    /** Ends the halt and calls the slice done, unless it may be another pipeline's. */
    void accept() {
        SliceState state = file.read().interrupted();
        if (state.halts()) {
            file.write(owner == Owner.UNKNOWN ? state.settled() : state.accepted());
        }
    }
}
