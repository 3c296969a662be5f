package forager.engine.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBScalarFunctionBuilder;
import org.jspecify.annotations.Nullable;

/** Hive's {@code hash} of a text, for DuckDB. On a cluster it is several times cheaper than any digest that the two share. */
final class HiveHash {
    static final String NAME = "hive_hash";

    private HiveHash() {}

    /** It lasts for as long as the database is open in this process. */
    static synchronized void register(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet known =
                        statement.executeQuery("FROM duckdb_functions() WHERE function_name = '" + NAME + "'")) {
            if (known.next()) {
                return;
            }
        }
        try (DuckDBScalarFunctionBuilder function = DuckDBFunctions.scalarFunction()) {
            function.withName(NAME)
                    .withParameter(String.class)
                    .withReturnType(Integer.class)
                    .withFunction(HiveHash::of)
                    .register(connection);
        }
    }

    private static Integer of(@Nullable String text) {
        int hash = 0;
        for (byte each : requireNonNullElse(text, "").getBytes(UTF_8)) {
            hash = hash * 31 + each;
        }
        return hash;
    }
}
