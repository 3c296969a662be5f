package forager.engine.metastore;

import static java.util.stream.Collectors.joining;

import forager.core.job.Failure;
import forager.engine.StatementRefusedException;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a refusal by SQL-standard authorization, Ranger, Sentry or HDFS, whichever engine passes it on. */
public final class MissingRights {
    private static final Pattern ANY = Pattern.compile(
            "HiveAccessControlException|Permission denied: (Principal \\[|user \\[|user=)|No valid privileges");
    private static final Pattern STANDARD =
            Pattern.compile("\\[([A-Za-z, ]+)] on Object \\[type=(\\w+), name=([^],]*)");
    private static final Pattern RANGER = Pattern.compile("does not have \\[([^]]+)] privilege on \\[(.*)]");

    private static final Pattern HDFS = Pattern.compile("access=(\\w+), inode=\"([^\"]*)\"");

    private MissingRights() {}

    public static Optional<Failure> in(String message, SQLException refusal) {
        if (!ANY.matcher(message).find()) {
            return Optional.empty();
        }
        Stream<String> ranger = Stream.of(RANGER, HDFS)
                .flatMap(form -> form.matcher(message).results())
                .map(right -> "the right " + right.group(1) + " on " + right.group(2));
        String missing = Stream.concat(STANDARD.matcher(message).results().map(MissingRights::named), ranger)
                .distinct()
                .collect(joining(", and "));
        String said = missing.isEmpty()
                ? "You lack a right: " + message.lines().findFirst().orElse("") + "."
                : "You lack " + missing + ".";
        return Optional.of(new StatementRefusedException(
                StatementRefusedException.Reason.MISSING_RIGHT,
                said + " The cluster's administrator can give you that.",
                refusal));
    }

    private static String named(MatchResult right) {
        String kind = Map.of("DATABASE", "the database ", "DFS_URI", "the files in ", "LOCAL_URI", "the files in ")
                .getOrDefault(right.group(2), "");
        if (!right.group(1).equals("OBJECT OWNERSHIP")) {
            return "the right " + right.group(1) + " on " + kind + right.group(3);
        }
        return "ownership of " + kind + right.group(3)
                + (right.group(2).equals("DATABASE") ? ", which CREATE TABLE needs there" : "");
    }
}
