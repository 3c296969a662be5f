package forager.store.azure;

import com.azure.core.exception.ClientAuthenticationException;
import com.azure.core.http.HttpClient;
import com.azure.core.http.jdk.httpclient.JdkHttpClientBuilder;
import com.azure.storage.blob.BlobServiceClient;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.blob.models.BlobErrorCode;
import com.azure.storage.blob.models.BlobStorageException;
import com.azure.storage.common.policy.RequestRetryOptions;
import com.azure.storage.common.policy.RetryPolicyType;
import forager.core.job.Failure;
import forager.store.Account;
import forager.store.RetryingClient;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Signs in to Blob Storage, and reads its answers. */
final class RetryingBlobClient extends RetryingClient<BlobServiceClient> {
    private final Account account;
    private final Credentials credentials;

    RetryingBlobClient(Account account, Credentials credentials) {
        super(account.endpoint());
        this.account = account;
        this.credentials = credentials;
    }

    /** An answer that the caller may have expected, such as "no such blob". */
    static boolean hasStatus(Failure failure, int status) {
        return failure.getCause() instanceof BlobStorageException answer && answer.getStatusCode() == status;
    }

    /** Whether a write was refused because the blob is not as it was seen, or is leased. */
    static boolean isOvertaken(Failure failure) {
        return hasStatus(failure, 412)
                || (failure.getCause() instanceof BlobStorageException answer
                        && BlobErrorCode.BLOB_ALREADY_EXISTS.equals(answer.getErrorCode()));
    }

    @Override
    protected Optional<Failure> explain(String could, RuntimeException error) {
        if (!(error instanceof BlobStorageException answer)) {
            return Stream.<Throwable>iterate(error, Objects::nonNull, Throwable::getCause)
                    .filter(ClientAuthenticationException.class::isInstance)
                    .findFirst()
                    .map(cause -> new Failure(
                            "Could not sign in to " + account.name() + " with Entra ID: " + cause.getMessage(), error));
        }
        int status = answer.getStatusCode();
        BlobErrorCode reason = answer.getErrorCode();
        String code = status + (reason == null ? "" : " " + reason);
        if (status == 401 || status == 403) {
            return Optional.of(new Refused(could + "the account " + account.name() + " refused the credential (" + code
                    + "). It may be wrong, have expired, or lack this permission."));
        }
        if (BlobErrorCode.BLOB_ARCHIVED.equals(reason) || BlobErrorCode.BLOB_BEING_REHYDRATED.equals(reason)) {
            return Optional.of(new Failure(
                    could
                            + "the blob is in the archive tier. Rehydrate it to the hot or cool tier first, which can take hours.",
                    answer));
        }
        String message = could + "Blob Storage answered " + code + ".";
        boolean passing = status >= 500 || status == 408 || status == 429 || BlobErrorCode.MD5MISMATCH.equals(reason);
        return Optional.of(passing ? new TransientFailure(message, answer) : new Answered(message, answer));
    }

    @Override
    protected BlobServiceClient signIn() {
        return credentials
                .signIn(new BlobServiceClientBuilder().endpoint(account.endpoint()))
                .httpClient(httpClient())
                .retryOptions(new RequestRetryOptions(RetryPolicyType.FIXED, 1, TIMEOUT, null, null, null))
                .buildClient();
    }

    @Override
    protected boolean reject() {
        return credentials.reject();
    }

    static HttpClient httpClient() {
        return new JdkHttpClientBuilder()
                .connectionTimeout(CONNECT_TIMEOUT)
                .responseTimeout(TIMEOUT)
                .readTimeout(TIMEOUT)
                .build();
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
