package forager.storage;

import static java.util.Objects.requireNonNullElse;

import com.azure.core.credential.AzureSasCredential;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.common.StorageSharedKeyCredential;
import com.azure.storage.common.implementation.Constants;
import forager.job.BadRequest;
import forager.job.Failure;
import forager.workspace.Secret;
import java.net.URI;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a storage account is and how to sign in to it. The secret is kept elsewhere. */
public record Account(String name, String endpoint, SignIn signIn) {
    public enum SignIn {
        ACCOUNT_KEY,
        SAS,
        /** Azurite's account, whose key is published and so is no secret. */
        EMULATOR
    }

    /** An account with the key or token that came with it. */
    public record WithSecret(Account account, String secret) {}

    private static final String EMULATOR_NAME = "devstoreaccount1";
    private static final String EMULATOR_KEY = Constants.ConnectionStringConstants.EMULATOR_ACCOUNT_KEY;
    public static final Account EMULATOR =
            new Account(EMULATOR_NAME, "http://127.0.0.1:10000/" + EMULATOR_NAME, SignIn.EMULATOR);

    /** @param endpoint blank for Azure's public cloud */
    public static Account of(String name, String endpoint, SignIn signIn) {
        if (!name.matches("[a-z0-9]{3,24}")) {
            throw new BadRequest("A storage account's name has 3 to 24 lower-case letters and digits.");
        }
        String address = endpoint.isBlank()
                ? "https://" + name + ".blob.core.windows.net"
                : endpoint.strip().replaceAll("/+$", "");
        if (!address.matches("https?://[\\w.:\\[\\]-]+(/[\\w-]+)?")) {
            throw new BadRequest("A storage endpoint looks like https://" + name + ".blob.core.windows.net.");
        }
        return new Account(name, address, signIn);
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
        return name.equals(EMULATOR_NAME)
                ? "wasb://" + container + "@" + name
                : "wasbs://" + container + "@" + URI.create(endpoint).getHost();
    }

    BlobServiceClientBuilder signIn(BlobServiceClientBuilder client, Secret secret) {
        return switch (signIn) {
            case EMULATOR -> client.credential(new StorageSharedKeyCredential(name, EMULATOR_KEY));
            case SAS -> client.credential(new AzureSasCredential(secret.reveal().strip()));
            case ACCOUNT_KEY -> {
                String key = secret.reveal().strip();
                if (key.length() % 4 != 0 || !key.matches("[A-Za-z0-9+/]+={0,2}")) {
                    secret.reject();
                    throw new Failure("That is not an account key for " + name
                            + ". Copy it again from the account's Access keys.");
                }
                yield client.credential(new StorageSharedKeyCredential(name, key));
            }
        };
    }
}
