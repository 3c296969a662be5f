package forager.app;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.home.Digests;
import forager.testing.Rig;
import forager.testing.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class StoredSecretsTest {
    /** As 0.1.0 left it: it missed the first two secrets, and cut the next two short. */
    private static final String TEXT =
            "SET hivevar:api_key=SEKRET;\\nSELECT key, aes_decrypt(a, '${k}') FROM t;\\n-- password: SEKRET\\n"
                    + "SET s3_secret_access_key=(secret not saved);SEKRET';\\nATTACH 'postgresql://u:(secret not saved)@SEKRET@h/db';";

    private static final String REDACTED = """
            SET hivevar:api_key=(secret not saved);
            SELECT key, aes_decrypt(a, '${k}') FROM t;
            -- password: (secret not saved)
            SET s3_secret_access_key=(secret not saved);
            ATTACH 'postgresql://u:(secret not saved)@h/db';""";

    private final Rig rig = new Rig(Target.LOCAL);

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void theHistoryOfTheFirstReleaseLosesItsSecretsAndNothingElse() throws IOException {
        Path file = rig.write("home/settings/history.json", """
                {"format": 1, "entries": [
                  {"connection": "Local", "text": "%s", "startedMillis": 5, "tookMillis": 6, "outcome": "Failed"},
                  {"connection": "prod", "text": "SELECT token FROM t", "startedMillis": 1, "tookMillis": 2, "outcome": "3 rows"}]}""".formatted(TEXT));
        assertThat(rig.workbench.history().search(""))
                .containsExactly(
                        new QueryHistory.Entry("Local", REDACTED, 5, 6, "Failed"),
                        new QueryHistory.Entry("prod", "SELECT token FROM t", 1, 2, "3 rows"));
        assertThat(file).content().doesNotContain("SEKRET");
    }

    @Test
    void aDraftOfTheFirstReleaseLosesItsSecretsAndNothingElse() throws IOException {
        Path file = rig.write("home/queries/1.json", """
                {"format": 1, "id": "1", "connection": "prod", "title": "Query 1", "text": "%s", "file": "", "savedDigest": "",
                 "values": {"hivevar:k": "SEKRET", "hivevar:db_pw": "SEKRET", "hivevar:sort_key": "day"}}""".formatted(TEXT));
        assertThat(rig.workbench.drafts().all())
                .containsExactly(
                        new Drafts.Draft("1", "prod", "Query 1", REDACTED, "", "", Map.of("hivevar:sort_key", "day")));
        assertThat(file).content().doesNotContain("SEKRET");
    }

    @Test
    void aTabWithNoEditsGetsItsSecretsBackFromItsFile() throws IOException {
        String text = "SET hivevar:api_key=SEKRET;";
        Path script = rig.write("a.hql", text);
        rig.write(
                "home/queries/0.json", """
                {"format": 1, "id": "0", "connection": "prod", "title": "a.hql", "text": "%s", "file": "%s", "savedDigest": "%s", "values": {}}""".formatted(text, script.toString().replace("\\", "\\\\"), Digests.of(text)));
        rig.workbench.drafts().save(Drafts.Draft.of("prod", "a.hql", text, Optional.of(script)));
        assertThat(rig.drafts()).hasSize(2).noneMatch(stored -> stored.contains("SEKRET"));
        assertThat(rig.workbench.drafts().take(any -> true))
                .extracting(Drafts.Draft::text)
                .containsExactly(text, text);
    }
}
