package forager.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.azure.storage.common.implementation.Constants;
import forager.core.job.BadRequest;
import java.net.URI;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a storage account is and how to sign in to it. The secret is kept elsewhere. {@link S3Accounts} makes those for S3.
 *
 * @param tenant Entra ID's, or empty
 * @param region S3's, or empty
 */
public record Account(String name, String endpoint, SignIn signIn, String tenant, String region) {
    public enum SignIn {
        ACCOUNT_KEY,
        SAS,
        /** Azurite's account, whose key is published and so is no secret. */
        EMULATOR,
        AZURE_CLI,
        BROWSER,
        DEVICE_CODE,
        /** A SAS for one directory, which is the entry's prefix. */
        DIRECTORY_SAS,
        S3_KEY,
        /** A profile in the AWS command line's files. */
        S3_PROFILE,
        S3_SANDBOX;

        public boolean isS3() {
            return this == S3_KEY || this == S3_PROFILE || this == S3_SANDBOX;
        }

        public boolean isSas() {
            return this == SAS || this == DIRECTORY_SAS;
        }

        public boolean isEntra() {
            return this == AZURE_CLI || this == BROWSER || this == DEVICE_CODE;
        }

        public boolean hasSecret() {
            return this == ACCOUNT_KEY || this == S3_KEY || isSas();
        }
    }

    /** An account with the key or token that came with it. */
    public record WithSecret(Account account, String secret) {}

    private static final String EMULATOR_NAME = "devstoreaccount1";
    public static final String EMULATOR_KEY = Constants.ConnectionStringConstants.EMULATOR_ACCOUNT_KEY;
    public static final Account EMULATOR =
            new Account(EMULATOR_NAME, "http://127.0.0.1:10000/" + EMULATOR_NAME, SignIn.EMULATOR, "", "");

    /** @param endpoint blank for Azure's public cloud */
    public static Account of(String name, String endpoint, SignIn signIn) {
        if (!name.matches("[a-z0-9]{3,24}")) {
            throw new BadRequest("A storage account's name has 3 to 24 lower-case letters and digits.");
        }
        String address = endpoint.isBlank()
                ? "https://" + name + ".blob.core.windows.net"
                : endpoint.strip().replaceAll("/+$", "").replaceFirst("\\.dfs\\.", ".blob.");
        if (!address.matches("https?://[\\w.:\\[\\]-]+(/[\\w-]+)?")) {
            throw new BadRequest("A storage endpoint looks like https://" + name + ".blob.core.windows.net.");
        }
        if (signIn.isEntra() && !address.startsWith("https:")) {
            throw new BadRequest("Entra ID sign-in needs an https endpoint.");
        }
        return new Account(name, address, signIn, "", "");
    }

    /** Azure's rule, which is stricter than S3's. */
    public static void requireContainerName(String name) {
        if (!name.matches("(?=.{3,63}$)[a-z0-9]+(-[a-z0-9]+)*")) {
            throw new BadRequest("\"" + name
                    + "\" is not a container name. Use 3 to 63 lower-case letters, digits and single hyphens.");
        }
    }

    /** Whether an address or a connection string is that of a Data Lake account, which a cluster reaches by abfss and not by wasbs. */
    public static boolean isDataLake(String address) {
        return address.strip().matches("(?is)(.*BlobEndpoint=)?https?://[a-z0-9]+\\.dfs\\..*");
    }

    public Account inTenant(String id) {
        if (!id.strip().matches("[A-Za-z0-9.-]*")) {
            throw new BadRequest("A tenant is a domain name or an id.");
        }
        return new Account(name, endpoint, signIn, id.strip(), region);
    }

    /** A shared access signature's URL, and the container and directory that it is for, if any. */
    public record SasUrl(WithSecret credential, String container, String directory) {}

    public static SasUrl fromSasUrl(String text) {
        Matcher parts = Pattern.compile(
                        "(https?://(?:[a-z0-9]+\\.(?:blob|dfs)\\.[^/?]+|[^/?]+/[a-z0-9]+))/?([^/?]*)/?([^?]*)\\?(.*\\bsig=.+)")
                .matcher(text.strip());
        if (!parts.matches()) {
            throw new BadRequest("A SAS URL looks like https://ACCOUNT.blob.core.windows.net/CONTAINER?sv=…&sig=…");
        }
        String endpoint = parts.group(1);
        boolean forDirectory = List.of(parts.group(4).split("&", -1)).contains("sr=d");
        Account account = of(nameIn(endpoint), endpoint, forDirectory ? SignIn.DIRECTORY_SAS : SignIn.SAS);
        String directory = forDirectory ? URLDecoder.decode(parts.group(3), UTF_8) : "";
        return new SasUrl(new WithSecret(account, parts.group(4)), parts.group(2), directory);
    }

    public static WithSecret fromConnectionString(String text) {
        Map<String, String> parts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String part : text.strip().split(";", -1)) {
            String[] pair = part.split("=", 2);
            parts.put(pair[0].strip(), pair.length == 2 ? pair[1].strip() : "");
        }
        if ("true".equalsIgnoreCase(parts.get("UseDevelopmentStorage"))) {
            return new WithSecret(EMULATOR, "");
        }
        String endpoint = parts.getOrDefault("BlobEndpoint", "");
        String name = parts.getOrDefault("AccountName", nameIn(endpoint));
        String key = parts.getOrDefault("AccountKey", "");
        String token = parts.getOrDefault("SharedAccessSignature", "");
        if (name.isEmpty() || (key.isEmpty() && token.isEmpty())) {
            throw new BadRequest(
                    "A storage connection string needs AccountName and AccountKey, or BlobEndpoint and SharedAccessSignature.");
        }
        if (endpoint.isEmpty()) {
            endpoint = parts.getOrDefault("DefaultEndpointsProtocol", "https") + "://" + name + ".blob."
                    + parts.getOrDefault("EndpointSuffix", "core.windows.net");
        }
        SignIn signIn = key.isEmpty() ? SignIn.SAS : key.equals(EMULATOR_KEY) ? SignIn.EMULATOR : SignIn.ACCOUNT_KEY;
        return new WithSecret(of(name, endpoint, signIn), key.isEmpty() ? token : key);
    }

    /** Azure has the account in the host's name, and emulators in the path. */
    private static String nameIn(String endpoint) {
        Matcher named = Pattern.compile("https?://(?:([a-z0-9]+)\\.(?:blob|dfs)\\..*|[^/]+/([a-z0-9]+)/?)")
                .matcher(endpoint);
        return named.matches() ? requireNonNullElse(named.group(1), named.group(2)) : "";
    }

    public static String emulatorConnectionString() {
        return "DefaultEndpointsProtocol=http;AccountName=" + EMULATOR_NAME + ";AccountKey=" + EMULATOR_KEY
                + ";BlobEndpoint=" + EMULATOR.endpoint + ";";
    }

    /** How a Hadoop cluster usually addresses a container. */
    public String clusterAddress(String container) {
        if (signIn.isS3()) {
            return (endpoint.equals(S3Accounts.GOOGLE_ENDPOINT) ? "gs://" : "s3a://") + container;
        }
        return name.equals(EMULATOR_NAME)
                ? "wasb://" + container + "@" + name
                : "wasbs://" + container + "@" + URI.create(endpoint).getHost();
    }

    /** The same for a Data Lake account. */
    public String dataLakeAddress(String container) {
        String host = URI.create(endpoint).getHost();
        return "abfss://" + container + "@"
                + (host.contains(".blob.") ? host.replaceFirst("\\.blob\\.", ".dfs.") : name + ".dfs.core.windows.net");
    }

    /** The blobs behind a cluster's address, if that names this account. */
    public Optional<BlobPath> pathOf(String address) {
        Matcher parts = Pattern.compile((signIn.isS3()
                                ? (endpoint.equals(S3Accounts.GOOGLE_ENDPOINT) ? "gs" : "s3[an]?") + "://([^@/]+)"
                                : "(?:wasb|abfs)s?://([^@/]+)@" + name + "(?:\\.[^/]*)?")
                        + "(?:/(.*))?")
                .matcher(address);
        return parts.matches()
                ? Optional.of(new BlobPath(parts.group(1), requireNonNullElse(parts.group(2), "")))
                : Optional.empty();
    }
}
