package forager.store.azure;

import com.azure.core.credential.AzureSasCredential;
import com.azure.core.credential.TokenCredential;
import com.azure.identity.AzureAuthorityHosts;
import com.azure.identity.AzureCliCredentialBuilder;
import com.azure.identity.DeviceCodeCredentialBuilder;
import com.azure.identity.InteractiveBrowserCredentialBuilder;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.common.StorageSharedKeyCredential;
import forager.core.home.Secret;
import forager.core.job.Failure;
import forager.store.Account;
import java.net.URI;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * How requests to an account are signed. Each Entra ID method is named outright: the SDK's default chain would also try
 * environment variables and the machine's managed identity, and so could act as someone else.
 */
interface Credentials {
    BlobServiceClientBuilder signIn(BlobServiceClientBuilder client);

    /** The service refused them. Returns whether the next sign-in may be with others. */
    default boolean reject() {
        return false;
    }

    static Credentials of(Account account, Secret secret, Consumer<String> instructions) {
        if (account.signIn().isEntra()) {
            return client -> client.credential(entra(account, instructions));
        }
        if (account.signIn() == Account.SignIn.EMULATOR) {
            return client -> client.credential(new StorageSharedKeyCredential(account.name(), Account.EMULATOR_KEY));
        }
        return new Credentials() {
            @Override
            public BlobServiceClientBuilder signIn(BlobServiceClientBuilder client) {
                String text = secret.reveal().strip();
                boolean sas = account.signIn().isSas();
                // The SDK's own complaints would quote the text.
                if (sas
                        ? !text.matches("[!-~]*\\bsig=[\\w%+/=&:.,-]+")
                        : text.length() % 4 != 0 || !text.matches("[A-Za-z0-9+/]+={0,2}")) {
                    secret.reject();
                    throw new Failure("That is not " + (sas ? "a SAS token" : "an account key") + " for "
                            + account.name() + ". Copy it again.");
                }
                return sas
                        ? client.credential(new AzureSasCredential(text.substring(text.indexOf('?') + 1)))
                        : client.credential(new StorageSharedKeyCredential(account.name(), text));
            }

            @Override
            public boolean reject() {
                return secret.reject();
            }
        };
    }

    /** Each of Azure's clouds has an Entra ID of its own. The Azure CLI remembers its cloud itself. */
    static String authority(Account account) {
        String host = URI.create(account.endpoint()).getHost();
        if (host.endsWith(".usgovcloudapi.net")) {
            return AzureAuthorityHosts.AZURE_GOVERNMENT;
        }
        return host.endsWith(".chinacloudapi.cn")
                ? AzureAuthorityHosts.AZURE_CHINA
                : AzureAuthorityHosts.AZURE_PUBLIC_CLOUD;
    }

    /** Building one contacts nobody. It signs in when the first request needs a token. */
    static TokenCredential entra(Account account, Consumer<String> instructions) {
        Optional<String> tenant = Optional.of(account.tenant()).filter(id -> !id.isEmpty());
        if (account.signIn() == Account.SignIn.AZURE_CLI) {
            AzureCliCredentialBuilder cli = new AzureCliCredentialBuilder();
            tenant.ifPresent(cli::tenantId);
            return cli.build();
        }
        if (account.signIn() == Account.SignIn.BROWSER) {
            InteractiveBrowserCredentialBuilder browser = new InteractiveBrowserCredentialBuilder()
                    .authorityHost(authority(account))
                    .httpClient(RetryingBlobClient.httpClient());
            tenant.ifPresent(browser::tenantId);
            return browser.build();
        }
        DeviceCodeCredentialBuilder device = new DeviceCodeCredentialBuilder()
                .authorityHost(authority(account))
                .httpClient(RetryingBlobClient.httpClient())
                .challengeConsumer(challenge -> instructions.accept(challenge.getMessage()));
        tenant.ifPresent(device::tenantId);
        return device.build();
    }
}
