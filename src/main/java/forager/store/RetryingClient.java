package forager.store;

import static java.util.Objects.requireNonNullElse;

import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Threads;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Sends requests to one account. Retries happen here rather than in a vendor's SDK, so that the user sees them and can cancel
 * them. Every request must be safe to repeat.
 */
public abstract class RetryingClient<C> {
    /** Enough for all the bytes in flight to cross a line of 0.5 Mbit/s. */
    public static final Duration TIMEOUT = Duration.ofMinutes(20);

    public static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(15);

    private static final int ATTEMPTS = 8;

    /** An account that has never answered is more likely mistyped than briefly away. */
    private static final int FIRST_ATTEMPTS = 3;

    private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

    /** Trouble that may pass. */
    protected static final class TransientFailure extends Failure {
        public TransientFailure(String message, Throwable cause) {
            super(message, cause);
        }
    }

    /** The service's final answer. Its message has the status and the code, and nothing that the service quotes. */
    protected static final class Answered extends Failure {
        public Answered(String message, Throwable cause) {
            super(message, cause);
        }
    }

    /** The credential was refused. It has no cause, because the service's explanation quotes the signature. */
    protected static final class Refused extends Failure {
        public Refused(String message) {
            super(message);
        }
    }

    private final String endpoint;
    private final ExecutorService background = Executors.newCachedThreadPool(Threads.named("storage"));
    private @Nullable C client;
    private volatile boolean answered;

    protected RetryingClient(String endpoint) {
        this.endpoint = endpoint;
    }

    /** Builds the vendor's client. It may ask the user for a secret. */
    protected abstract C signIn();

    /** The service refused the credential. Returns whether the next sign-in may be with another. */
    protected abstract boolean reject();

    /**
     * What the service's answer means; empty if the error is not an answer.
     *
     * @param could the start of the message
     */
    protected abstract Optional<Failure> explain(String could, RuntimeException error);

    public final <T> T send(String purpose, Progress progress, Function<C, T> request) {
        for (int attempt = 1; ; attempt++) {
            C current = client(progress);
            try {
                Future<T> sent = background.submit(() -> attempt(purpose, current, request));
                try {
                    T answer = Threads.await(sent, progress, Duration.ZERO);
                    answered = true;
                    return answer;
                } finally {
                    sent.cancel(true);
                }
            } catch (TransientFailure trouble) {
                progress.trace(trouble.getMessage());
                if (attempt >= (answered ? ATTEMPTS : FIRST_ATTEMPTS)) {
                    throw new Failure(
                            trouble.getMessage() + " Gave up after " + attempt + " tries.", trouble.getCause());
                }
                progress.notice(trouble.getMessage() + " Trying again.");
                progress.sleep(Duration.ofMillis(
                        Math.min(LONGEST_WAIT.toMillis(), (long) (200 * Math.pow(2.5, attempt - 1)))));
            } catch (Refused refused) {
                progress.trace(refused.getMessage());
                if (attempt >= ATTEMPTS || !renew(current)) {
                    throw refused;
                }
                progress.notice(refused.getMessage());
            } catch (Answered answer) {
                progress.trace(answer.getMessage());
                throw answer;
            }
        }
    }

    private <T> T attempt(String purpose, C current, Function<C, T> request) {
        String could = "Could not " + purpose + ": ";
        try {
            return request.apply(current);
        } catch (Failure | CancellationException e) {
            throw e;
        } catch (RuntimeException e) {
            Optional<Failure> answer = explain(could, e);
            if (answer.isPresent()) {
                answered = true;
                throw answer.get();
            }
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof IOException || cause instanceof TimeoutException) {
                    String why = requireNonNullElse(cause.getMessage(), "no connection")
                            .replaceAll("\\?\\S*", "");
                    throw new TransientFailure(could + "cannot reach " + endpoint + " (" + why + ").", e);
                }
            }
            throw e;
        }
    }

    private synchronized C client(Progress progress) {
        progress.checkCancelled();
        try {
            if (client == null) {
                client = signIn();
            }
            return client;
        } catch (CancellationException declined) {
            // Otherwise each request that waits here would ask again.
            progress.cancel();
            throw declined;
        }
    }

    /** Whether there is a new credential to try. Requests that were refused together ask for one only once. */
    private synchronized boolean renew(C refused) {
        if (refused.equals(client)) {
            if (!reject()) {
                return false;
            }
            client = null;
        }
        return true;
    }
}
