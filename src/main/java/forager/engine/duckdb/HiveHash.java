package forager.engine.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBScalarFunctionBuilder;
import org.duckdb.DuckDBWritableVector;

/**
 * Hive's {@code hash} of three texts, for DuckDB. On a cluster it is several times cheaper than any digest that the two share. The function takes
 * the texts joined, and the first two's lengths in bytes, because fetching a text from DuckDB costs far more than hashing it.
 */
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
                    .withParameters(String.class, Long.class, Long.class)
                    .withReturnType(Integer.class)
                    .withVectorizedFunction(HiveHash::hashAll)
                    .register(connection);
        }
    }

    private static void hashAll(DuckDBDataChunkReader rows, DuckDBWritableVector hashes) {
        DuckDBReadableVector texts = rows.vector(0);
        DuckDBReadableVector firstLengths = rows.vector(1);
        DuckDBReadableVector secondLengths = rows.vector(2);
        for (long row = 0, count = rows.rowCount(); row < count; row++) {
            byte[] bytes = texts.getString(row).getBytes(UTF_8);
            int second = (int) firstLengths.getLong(row);
            int third = second + (int) secondLengths.getLong(row);
            hashes.setInt(
                    row,
                    961 * hash(bytes, 0, second) + 31 * hash(bytes, second, third) + hash(bytes, third, bytes.length));
        }
    }

    private static int hash(byte[] bytes, int from, int to) {
        int hash = 0;
        for (int i = from; i < to; i++) {
            hash = hash * 31 + bytes[i];
        }
        return hash;
    }
}
