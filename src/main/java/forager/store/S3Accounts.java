package forager.store;

import forager.core.job.BadRequest;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Describes accounts with S3, Google Cloud Storage, MinIO and the like. An account's name is its access key's id, or its profile. */
public final class S3Accounts {
    public static final String GOOGLE_ENDPOINT = "https://storage.googleapis.com";

    /** The sandbox's server listens on loopback only, so its key is published and is no secret. */
    public static final String SANDBOX_KEY = "sandbox-secret";

    public static final Account SANDBOX =
            new Account("sandbox", "http://127.0.0.1:19000", Account.SignIn.S3_SANDBOX, "", "us-east-1");

    private static final Pattern ADDRESS = Pattern.compile("(s3|s3a|gs)://([^/?]+)/?([^?]*)(?:\\?(.*))?");
    private static final Set<String> OPTIONS = Set.of("profile", "key", "region", "endpoint");

    private S3Accounts() {}

    /**
     * @param endpoint blank for AWS
     * @param region needed for AWS only
     */
    public static Account of(String name, String endpoint, String region, Account.SignIn signIn) {
        if (!name.strip().matches("[\\w.@+=:-]{1,128}")) {
            throw new BadRequest(
                    signIn == Account.SignIn.S3_PROFILE
                            ? "Name the AWS profile to use."
                            : "Enter the access key's id.");
        }
        String place = region.isBlank() && !endpoint.isBlank()
                ? "us-east-1"
                : region.strip().toLowerCase(Locale.ROOT);
        if (!place.matches("[a-z0-9-]+")) {
            throw new BadRequest("Enter the bucket's region, such as eu-west-1.");
        }
        String address =
                endpoint.isBlank() ? awsEndpoint(place) : endpoint.strip().replaceAll("/+$", "");
        if (!address.matches("https?://[\\w.:\\[\\]-]+")) {
            throw new BadRequest("An S3 endpoint has no path, and looks like https://minio.example.com:9000.");
        }
        return new Account(name.strip(), address, signIn, "", place);
    }

    public static String awsEndpoint(String region) {
        return "https://s3." + region + (region.startsWith("cn-") ? ".amazonaws.com.cn" : ".amazonaws.com");
    }

    public static boolean isAddress(String text) {
        return ADDRESS.matcher(text).matches();
    }

    /** An entry that is not saved, written as {@code s3a://BUCKET/PREFIX?profile=NAME&region=REGION}. */
    public static StorageEntry entryAt(String address) {
        Matcher parts = ADDRESS.matcher(address);
        Map<String, String> options = new HashMap<>();
        if (parts.matches() && parts.group(4) != null) {
            Stream.of(parts.group(4).split("&", -1))
                    .map(option -> option.split("=", 2))
                    .forEach(pair -> options.put(pair[0], pair.length == 2 ? pair[1] : ""));
        }
        if (!OPTIONS.containsAll(options.keySet()) || options.containsKey("profile") == options.containsKey("key")) {
            throw new BadRequest(
                    "A bucket's address takes profile= or key=, and may have region= and endpoint=. It never holds the secret key. For example: s3a://lake/forager?profile=work&region=eu-west-1");
        }
        Account account = of(
                options.getOrDefault("profile", options.getOrDefault("key", "")),
                options.getOrDefault("endpoint", parts.group(1).equals("gs") ? GOOGLE_ENDPOINT : ""),
                options.getOrDefault("region", ""),
                options.containsKey("profile") ? Account.SignIn.S3_PROFILE : Account.SignIn.S3_KEY);
        return StorageEntry.of(
                address, account, parts.group(2), parts.group(3), parts.group(1) + "://" + parts.group(2));
    }
}
