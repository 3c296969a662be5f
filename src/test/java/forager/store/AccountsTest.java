package forager.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import forager.core.job.BadRequest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccountsTest {
    @Test
    void aBucketsAddressNamesItsServiceAndKeys() {
        StorageEntry aws = S3Accounts.entryAt("s3://lake.eu/raw/2024?profile=work&region=eu-west-1");
        assertThat(aws.account())
                .isEqualTo(new Account(
                        "work", "https://s3.eu-west-1.amazonaws.com", Account.SignIn.S3_PROFILE, "", "eu-west-1"));
        assertThat(aws.addressOf(aws.root())).isEqualTo("s3://lake.eu/raw/2024");
        assertThat(aws.clusterAddressOf("other")).isEqualTo("s3://other");
        assertThat(aws.account().pathOf("gs://lake.eu/a")).isEmpty();
        assertThat(aws.account().pathOf("s3a://other/a/b")).contains(new BlobPath("other", "a/b"));

        StorageEntry google = S3Accounts.entryAt("gs://my_lake?key=GOOG1E");
        assertThat(google.account().endpoint()).isEqualTo(S3Accounts.GOOGLE_ENDPOINT);
        assertThat(google.account().clusterAddress("my_lake")).isEqualTo("gs://my_lake");
    }

    @ParameterizedTest
    @CsvSource({
        "s3://lake, profile= or key=",
        "s3://lake?key=a&secret=planted, never holds the secret",
        "s3://lake?profile=work, region"
    })
    void anAddressThatLeavesTheKeysOrRegionOpenIsRefused(String address, String cause) {
        assertThatThrownBy(() -> S3Accounts.entryAt(address))
                .isInstanceOf(BadRequest.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("planted");
    }

    @Test
    void aDirectorysSasIsKnownAsSuch() {
        Account.SasUrl url =
                Account.fromSasUrl("https://lake.dfs.core.windows.net/raw/team/ann?sv=1&sr=d&sdd=2&sig=abc");
        assertThat(List.of(
                        url.container(),
                        url.directory(),
                        url.credential().account().endpoint()))
                .containsExactly("raw", "team/ann", "https://lake.blob.core.windows.net");
        assertThat(url.credential().account().signIn()).isEqualTo(Account.SignIn.DIRECTORY_SAS);
        assertThat(Account.fromSasUrl("https://lake.blob.core.windows.net/raw/a.csv?sv=1&sr=c&sig=abc")
                        .directory())
                .isEmpty();
    }
}
