package forager.engine.metastore;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class MissingRightsTest {
    @Test
    void rangersRefusalNamesTheRight() {
        String message =
                "HiveAccessControlException Permission denied: user [ann] does not have [CREATE] privilege on [sales/t]";
        assertThat(MissingRights.in(message, new SQLException(message)).orElseThrow())
                .hasMessageStartingWith("You lack the right CREATE on sales/t.");
    }

    @Test
    void soDoesTheFileSystems() {
        String message =
                "AccessControlException: Permission denied: user=ann, access=WRITE, inode=\"/warehouse/sales.db\":hive:hive:drwxr-xr-x";
        assertThat(MissingRights.in(message, new SQLException(message)).orElseThrow())
                .hasMessageStartingWith("You lack the right WRITE on /warehouse/sales.db.");
    }
}
