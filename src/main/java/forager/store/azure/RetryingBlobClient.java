package forager.store.azure;

import static java.util.Objects.requireNonNullElse;

import com.azure.core.exception.ClientAuthenticationException;
import com.azure.core.http.jdk.httpclient.JdkHttpClientBuilder;
import com.azure.storage.blob.BlobServiceClient;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.blob.models.BlobErrorCode;
import com.azure.storage.blob.models.BlobStorageException;
import com.azure.storage.common.policy.RequestRetryOptions;
import com.azure.storage.common.policy.RetryPolicyType;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Threads;
import forager.store.Account;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Sends requests to one account. Retries happen here rather than in the SDK, so that the user sees them and can cancel
 * them. Every request must be safe to repeat.
 */
final class RetryingBlobClient {
    private static final int ATTEMPTS = 8;
    /** An account that has never answered is more likely mistyped than briefly away. */
    private static final int FIRST_ATTEMPTS = 3;

    private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);
    /** Enough for all the bytes in flight to cross a line of 0.5 Mbit/s. */
    private static final Duration TIMEOUT = Duration.ofMinutes(20);

    private final Account account;
    private final Credentials credentials;
    private final ExecutorService background = Executors.newCachedThreadPool(Threads.named("storage"));
    private @Nullable BlobServiceClient client;
    private volatile boolean answered;

    RetryingBlobClient(Account account, Credentials credentials) {
        this.account = account;
        this.credentials = credentials;
    }

    /** An answer that the caller may have expected, such as "no such blob". */
    static boolean hasStatus(Failure failure, int status) {
        return failure.getCause() instanceof BlobStorageException answer && answer.getStatusCode() == status;
    }

    <T> T send(String purpose, Progress progress, Function<BlobServiceClient, T> request) {
        for (int attempt = 1; ; attempt++) {
            progress.checkCancelled();
            BlobServiceClient current = client(progress);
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
                if (attempt >= (answered ? ATTEMPTS : FIRST_ATTEMPTS)) {
                    throw new Failure(
                            trouble.getMessage() + " Gave up after " + attempt + " tries.", trouble.getCause());
                }
                progress.notice(trouble.getMessage() + " Trying again.");
                progress.sleep(Duration.ofMillis(
                        Math.min(LONGEST_WAIT.toMillis(), (long) (200 * Math.pow(2.5, attempt - 1)))));
            } catch (Refused refused) {
                if (attempt >= ATTEMPTS || !renew(current)) {
                    throw refused;
                }
                progress.notice(refused.getMessage());
            }
        }
    }

    private <T> T attempt(String purpose, BlobServiceClient current, Function<BlobServiceClient, T> request) {
        String could = "Could not " + purpose + ": ";
        try {
            return request.apply(current);
        } catch (BlobStorageException e) {
            answered = true;
            int status = e.getStatusCode();
            String code = status + (e.getErrorCode() == null ? "" : " " + e.getErrorCode());
            if (status == 401 || status == 403) {
                throw new Refused(could + "the account " + account.name() + " refused the credential (" + code
                        + "). It may be wrong, have expired, or lack this permission.");
            }
            String message = could + "Blob Storage answered " + code + ".";
            boolean passing = status >= 500
                    || status == 408
                    || status == 429
                    || BlobErrorCode.MD5MISMATCH.equals(e.getErrorCode());
            throw passing ? new TransientFailure(message, e) : new Failure(message, e);
        } catch (Failure | CancellationException e) {
            throw e;
        } catch (RuntimeException e) {
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof ClientAuthenticationException) {
                    throw new Failure(
                            "Could not sign in to " + account.name() + " with Entra ID: " + cause.getMessage(), e);
                }
                if (cause instanceof IOException || cause instanceof TimeoutException) {
                    String why = requireNonNullElse(cause.getMessage(), "no connection")
                            .replaceAll("\\?\\S*", "");
                    throw new TransientFailure(could + "cannot reach " + account.endpoint() + " (" + why + ").", e);
                }
            }
            throw e;
        }
    }

    private synchronized BlobServiceClient client(Progress progress) {
        progress.checkCancelled();
        try {
            if (client == null) {
                client = credentials
                        .signIn(new BlobServiceClientBuilder().endpoint(account.endpoint()))
                        .httpClient(httpClient())
                        .retryOptions(new RequestRetryOptions(RetryPolicyType.FIXED, 1, TIMEOUT, null, null, null))
                        .buildClient();
            }
            return client;
        } catch (CancellationException declined) {
            // Otherwise each request that waits here would ask again.
            progress.cancel();
            throw declined;
        }
    }

    static com.azure.core.http.HttpClient httpClient() {
        return new JdkHttpClientBuilder()
                .connectionTimeout(Duration.ofSeconds(15))
                .responseTimeout(TIMEOUT)
                .readTimeout(TIMEOUT)
                .build();
    }

    /** Whether there is a new credential to try. Requests that were refused together ask for one only once. */
    private synchronized boolean renew(BlobServiceClient refused) {
        if (refused.equals(client)) {
            if (!credentials.reject()) {
                return false;
            }
            client = null;
        }
        return true;
    }

    /** Trouble that may pass. */
    private static final class TransientFailure extends Failure {
        TransientFailure(String message, Throwable cause) {
            super(message, cause);
        }
    }

    /** It has no cause, because the service's explanation quotes the signature. */
    static final class Refused extends Failure {
        Refused(String message) {
            super(message);
        }
    }

    /** For requests that a narrow credential may not be allowed, where that is no reason to ask for another. */
    static <T> Optional<T> ifAllowed(Supplier<T> request) {
        try {
            return Optional.of(request.get());
        } catch (BlobStorageException e) {
            if (e.getStatusCode() == 403) {
                return Optional.empty();
            }
            throw e;
        }
    }
}
