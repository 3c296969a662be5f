package forager.store.azure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.azure.core.credential.AccessToken;
import com.azure.core.credential.TokenCredential;
import com.azure.identity.AzureCliCredential;
import com.azure.identity.CredentialUnavailableException;
import com.azure.identity.DeviceCodeCredential;
import com.azure.identity.InteractiveBrowserCredential;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.blob.sas.BlobContainerSasPermission;
import com.azure.storage.blob.sas.BlobServiceSasSignatureValues;
import forager.core.job.Progress;
import forager.store.Account;
import forager.store.BlobPath;
import forager.store.StorageEntry;
import forager.testing.Rig;
import forager.testing.SecureServers;
import forager.testing.Servers;
import forager.testing.Target;
import java.io.IOException;
import java.security.KeyStore;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reactor.core.publisher.Mono;

// It changes the default SSLContext.
@Isolated
class CredentialsTest {
    @ParameterizedTest
    @CsvSource({
        "core.windows.net, microsoftonline.com",
        "core.usgovcloudapi.net, microsoftonline.us",
        "core.chinacloudapi.cn, chinacloudapi.cn"
    })
    void eachCloudHasItsOwnEntraId(String storage, String login) {
        assertThat(Credentials.authority(Account.of("lake", "https://lake.blob." + storage, Account.SignIn.BROWSER)))
                .isEqualTo("https://login." + login + "/");
    }

    @Test
    void aSasUrlForOneContainerIsEnoughToWorkInIt() throws IOException {
        Servers.azurite();
        String name = Rig.uniqueName();
        BlobContainerClient container = new BlobServiceClientBuilder()
                .connectionString(Account.emulatorConnectionString())
                .buildClient()
                .createBlobContainer(name);
        String token = container.generateSas(new BlobServiceSasSignatureValues(
                OffsetDateTime.now(ZoneOffset.UTC).plusDays(1), BlobContainerSasPermission.parse("racwdl")));
        Account.SasUrl url = Account.fromSasUrl(container.getBlobContainerUrl() + "?" + token);
        assertThat(url.container()).isEqualTo(name);

        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.workbench
                    .settingsStore()
                    .save(
                            "",
                            StorageEntry.of("shared", url.credential().account(), name, "", ""),
                            url.credential().secret());
            rig.run("upload", rig.write("a", "1"), "--to", name, "--storage", "shared")
                    .succeeded();
            assertThat(container.getBlobClient("a").downloadContent()).hasToString("1");
            assertThat(rig.workbench
                            .storage(Optional.of("shared"), Optional.empty())
                            .store()
                            .containers(new Progress()))
                    .isEmpty();
        }
    }

    @Test
    void azuresOwnAddressesAreUnderstood() {
        Account account = Account.fromSasUrl("https://lake.dfs.core.windows.net/raw/folder?sv=1&sig=abc")
                .credential()
                .account();
        assertThat(account.endpoint()).isEqualTo("https://lake.blob.core.windows.net");
        assertThat(account.clusterAddress("raw")).isEqualTo("wasbs://raw@lake.blob.core.windows.net");
        assertThat(account.dataLakeAddress("raw")).isEqualTo("abfss://raw@lake.dfs.core.windows.net");
        assertThat(account.pathOf("abfss://raw@lake.dfs.core.windows.net/a/b")).contains(new BlobPath("raw", "a/b"));
        assertThat(account.pathOf("wasbs://raw@lakeside.blob.core.windows.net/a"))
                .isEmpty();
        assertThat(Account.fromConnectionString("AccountName=lake;AccountKey=a2V5;EndpointSuffix=core.chinacloudapi.cn")
                        .account()
                        .endpoint())
                .isEqualTo("https://lake.blob.core.chinacloudapi.cn");
    }

    @Test
    void eachEntraMethodHasItsOwnCredentialAndNoChain() {
        Function<Account.SignIn, Object> credential =
                method -> Credentials.entra(Account.of("lake", "", method).inTenant("example.com"), text -> {});
        assertThat(credential.apply(Account.SignIn.AZURE_CLI)).isInstanceOf(AzureCliCredential.class);
        assertThat(credential.apply(Account.SignIn.BROWSER)).isInstanceOf(InteractiveBrowserCredential.class);
        assertThat(credential.apply(Account.SignIn.DEVICE_CODE)).isInstanceOf(DeviceCodeCredential.class);
    }

    @Test
    void aFakeCredentialsTokenSignsRequests() throws Exception {
        SecureServers.oauthStorage();
        Account account = Account.of(
                "devstoreaccount1",
                "https://localhost:" + SecureServers.OAUTH_PORT + "/devstoreaccount1",
                Account.SignIn.BROWSER);
        Function<TokenCredential, AzureBlobStore> store =
                fake -> new AzureBlobStore(account, client -> client.credential(fake));
        String claims =
                "{\"aud\":\"https://storage.azure.com\",\"iss\":\"https://sts.windows.net/t/\",\"iat\":1,\"nbf\":1,\"exp\":%d}";
        String valid = SecureServers.token(claims.formatted(9_999_999_999L));
        String expired = SecureServers.token(claims.formatted(2));

        SSLContext usual = SSLContext.getDefault();
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(KeyStore.getInstance(
                SecureServers.FILES.resolve("trust.p12").toFile(), SecureServers.STORE_PASSWORD.toCharArray()));
        SSLContext trusting = SSLContext.getInstance("TLS");
        trusting.init(null, trust.getTrustManagers(), null);
        SSLContext.setDefault(trusting);
        try {
            AzureBlobStore signedIn = store.apply(request -> Mono.just(new AccessToken(valid, OffsetDateTime.MAX)));
            signedIn.createContainerIfMissing("entra", new Progress());
            assertThat(signedIn.containers(new Progress())).contains(List.of("entra"));

            assertThatThrownBy(() -> store.apply(request -> Mono.just(new AccessToken(expired, OffsetDateTime.MAX)))
                            .hasContainer(new BlobPath("entra", ""), new Progress()))
                    .hasMessageContaining("refused the credential");
            assertThatThrownBy(() -> store.apply(
                                    request -> Mono.error(new CredentialUnavailableException("Please run 'az login'")))
                            .hasContainer(new BlobPath("entra", ""), new Progress()))
                    .hasMessageContainingAll("Could not sign in", "az login");
        } finally {
            SSLContext.setDefault(usual);
        }
    }
}
