package forager.store.s3;

import static java.util.Objects.requireNonNullElse;

import forager.core.home.Secret;
import forager.core.job.Failure;
import forager.store.Account;
import forager.store.RetryingClient;
import forager.store.S3Accounts;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.profiles.Profile;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Exception;

/**
 * Signs in to an S3 service, and reads its answers. The endpoint, region and keys are always given outright. Left to itself, the
 * SDK would look for them in the environment and ask the machine's metadata service, and so could act as someone else.
 */
final class RetryingS3Client extends RetryingClient<S3Client> {
    /** What a profile may have in place of keys of its own. */
    private static final List<String> BORROWED_IDENTITY = List.of(
            "role_arn",
            "credential_source",
            "web_identity_token_file",
            "sso_session",
            "sso_start_url",
            "login_session");

    private final Account account;
    private final Secret secret;
    private String profilesKey = "";

    RetryingS3Client(Account account, Secret secret) {
        super(account.endpoint());
        this.account = account;
        this.secret = secret;
    }

    static boolean hasStatus(Failure failure, int status) {
        return failure.getCause() instanceof S3Exception answer && answer.statusCode() == status;
    }

    /** Google says so with the status 400. */
    static boolean isNotImplemented(Failure failure) {
        return hasStatus(failure, 501)
                || (failure.getCause() instanceof S3Exception answer
                        && "NotImplemented".equals(answer.awsErrorDetails().errorCode()));
    }

    /** Empty where the service answers that what was asked for is not there. */
    static <T> Optional<T> unlessMissing(Supplier<T> request) {
        return unless(404, request);
    }

    /** For requests that narrow keys may not be allowed, where that is no reason to ask for others. */
    static <T> Optional<T> ifAllowed(Supplier<T> request) {
        return unless(403, request);
    }

    private static <T> Optional<T> unless(int status, Supplier<T> request) {
        try {
            return Optional.of(request.get());
        } catch (S3Exception e) {
            if (e.statusCode() == status) {
                return Optional.empty();
            }
            throw e;
        }
    }

    @Override
    protected S3Client signIn() {
        boolean isElsewhere = !URI.create(account.endpoint()).getHost().matches("localhost|127(\\.\\d+){3}|\\[::1]");
        // Only AWS knows the checksums that the SDK would add. Every service checks Content-MD5.
        return S3Client.builder()
                .endpointOverride(URI.create(account.endpoint()))
                .region(Region.of(account.region()))
                .credentialsProvider(credentials())
                .defaultsMode(DefaultsMode.STANDARD)
                .fipsEnabled(false)
                .dualstackEnabled(false)
                .disableS3ExpressSessionAuth(true)
                .forcePathStyle(!account.endpoint().equals(S3Accounts.awsEndpoint(account.region())))
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .serviceConfiguration(
                        service -> service.chunkedEncodingEnabled(false).expectContinueEnabled(false))
                .httpClientBuilder(UrlConnectionHttpClient.builder()
                        .proxyConfiguration(proxy ->
                                proxy.useEnvironmentVariablesValues(isElsewhere).useSystemPropertyValues(isElsewhere))
                        .connectionTimeout(CONNECT_TIMEOUT)
                        .socketTimeout(TIMEOUT))
                .overrideConfiguration(client -> client.retryStrategy(AwsRetryStrategy.doNotRetry())
                        .defaultProfileFile(ProfileFile.aggregator().build()))
                .build();
    }

    private AwsCredentialsProvider credentials() {
        if (account.signIn() == Account.SignIn.S3_PROFILE) {
            return profile();
        }
        String key = account.signIn() == Account.SignIn.S3_SANDBOX
                ? S3Accounts.SANDBOX_KEY
                : secret.reveal().strip();
        if (key.isEmpty()) {
            secret.reject();
            throw new Failure("The access key " + account.name() + " needs its secret key.");
        }
        return StaticCredentialsProvider.create(AwsBasicCredentials.create(account.name(), key));
    }

    private AwsCredentialsProvider profile() {
        try {
            ProfileFile file = ProfileFile.defaultProfileFile();
            Profile profile = file.profile(account.name())
                    .orElseThrow(() -> new Failure(
                            "There is no AWS profile " + account.name() + " in your .aws/credentials or .aws/config."));
            if (BORROWED_IDENTITY.stream().anyMatch(profile.properties()::containsKey)) {
                throw new Failure(
                        "The AWS profile " + account.name() + " has no keys of its own. Add a profile with the line"
                                + " \"credential_process = aws configure export-credentials --profile " + account.name()
                                + "\", and choose that one.");
            }
            AwsCredentialsProvider keys = ProfileCredentialsProvider.builder()
                    .profileFile(file)
                    .profileName(account.name())
                    .build();
            profilesKey = keys.resolveCredentials().accessKeyId();
            return keys;
        } catch (SdkClientException | IllegalArgumentException | IllegalStateException e) {
            // The SDK's own message may quote the file, or what a credential process printed.
            throw new Failure("The AWS profile " + account.name()
                    + " gave no keys. Check it with: aws sts get-caller-identity --profile " + account.name());
        }
    }

    @Override
    protected boolean reject() {
        if (account.signIn() == Account.SignIn.S3_PROFILE) {
            // The user may have renewed its keys since.
            String refused = profilesKey;
            profile();
            return !profilesKey.equals(refused);
        }
        return account.signIn() == Account.SignIn.S3_KEY && secret.reject();
    }

    @Override
    protected Optional<Failure> explain(String could, RuntimeException error) {
        if (!(error instanceof S3Exception answer)) {
            return Optional.empty();
        }
        int status = answer.statusCode();
        String reason = requireNonNullElse(answer.awsErrorDetails().errorCode(), "");
        String code = (status + " " + reason).strip();
        Optional<String> region = answer.awsErrorDetails().sdkHttpResponse().firstMatchingHeader("x-amz-bucket-region");
        if ((status == 301 || status == 400)
                && region.isPresent()
                && !region.get().equals(account.region())) {
            return Optional.of(new Failure(could + "the bucket is in " + region.get() + ", and the storage entry says "
                    + account.region() + "."));
        }
        if (reason.equals("InvalidObjectState")) {
            return Optional.of(new Failure(
                    could + "it is archived, as in Glacier. Restore it first, which can take hours.", answer));
        }
        if (status == 401 || status == 403 || reason.equals("ExpiredToken")) {
            return Optional.of(new Refused(could + account.endpoint() + " refused the credential (" + code
                    + "). It may be wrong, have expired, or lack this permission."));
        }
        String message = could + account.endpoint() + " answered " + code + ".";
        boolean passing = (status >= 500 && status != 501)
                || status == 408
                || status == 429
                || Set.of("BadDigest", "RequestTimeout", "InternalError").contains(reason);
        return Optional.of(passing ? new TransientFailure(message, answer) : new Answered(message, answer));
    }
}
