package forager.feature.learn;

import forager.core.job.BadRequest;
import forager.core.sql.TableName;
import forager.feature.pack.ModelTask;
import forager.feature.pack.TaskKind;
import java.util.List;
import java.util.stream.Stream;

/**
 * @param only COLUMN=VALUE, to learn from those rows alone; empty for all
 */
public record TrainRequest(
        String table, String target, TaskKind task, Learner learner, List<String> exclude, String only, long seed) {
    public TrainRequest {
        if (!only.isEmpty() && !only.matches("(?s)[^=]+=.*")) {
            throw new BadRequest("Write the rows to learn from as COLUMN=VALUE, such as payment_type=CRD.");
        }
    }

    /** A pack's task, on its sample in one database. */
    public static TrainRequest of(ModelTask task, TableName sample, Learner learner) {
        return new TrainRequest(sample.toString(), task.target(), task.kind(), learner, task.exclude(), "", 1);
    }

    public TrainRequest withOnly(String rows) {
        return new TrainRequest(table, target, task, learner, exclude, rows, seed);
    }

    public TrainRequest without(List<String> columns) {
        Stream<String> all = Stream.concat(exclude.stream(), columns.stream());
        return new TrainRequest(table, target, task, learner, all.distinct().toList(), only, seed);
    }

    public TrainRequest on(TableName other) {
        return new TrainRequest(other.toString(), target, task, learner, exclude, only, seed);
    }

    public TrainRequest seeded(long other) {
        return new TrainRequest(table, target, task, learner, exclude, only, other);
    }

    public String describe() {
        return target + " in " + table + (only.isEmpty() ? "" : " where " + only);
    }
}
