package forager.engine.hs2;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An exception and those behind it. The driver wraps every fault several times, and names few by their type. */
record CauseChain(List<Throwable> chain) {
    static CauseChain of(Throwable thrown) {
        return new CauseChain(Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .limit(20)
                .toList());
    }

    boolean has(Class<? extends Throwable> type) {
        return chain.stream().anyMatch(type::isInstance);
    }

    /** The first match in any of their types' names or messages. */
    Optional<MatchResult> find(String pattern) {
        return chain.stream()
                .flatMap(cause ->
                        Pattern.compile(pattern).matcher(cause.toString()).results())
                .findFirst();
    }

    boolean mention(String pattern) {
        return find(pattern).isPresent();
    }

    String innermost() {
        return chain.stream()
                .map(Throwable::getMessage)
                .filter(Objects::nonNull)
                .reduce((outer, inner) -> inner)
                .orElse(chain.get(0).toString());
    }

    /** A copy for the stack trace, with every message changed. */
    @Nullable
    Throwable rewritten(UnaryOperator<String> change) {
        Throwable copy = null;
        for (int i = chain.size() - 1; i >= 0; i--) {
            copy = new Exception(change.apply(chain.get(i).toString()), copy);
            copy.setStackTrace(chain.get(i).getStackTrace());
        }
        return copy;
    }
}
