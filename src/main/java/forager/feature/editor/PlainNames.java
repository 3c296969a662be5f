package forager.feature.editor;

import forager.core.sql.SqlDialect;
import java.util.Locale;
import java.util.Set;

/** Writes names for the user's own SQL, where quotes that are not needed would only be in the way. */
public final class PlainNames {
    /** The words that Hive or DuckDB reserve, besides those that the editor colours. */
    private static final Set<String> RESERVED = Set.of(
            ("analyse any application asof asymmetric at authorization cache char check collate collation column commit compactionid"
                            + " concurrently conf connector connectors constraint current_date current_timestamp cursor dayofweek ddl default deferrable do exchange extended extract"
                            + " fetch floor for force foreign freeze function generated glob grant import initially isnull lambda leading less local macro minus more natural none"
                            + " notnull numeric of only out overlaps partialscan percent pivot_longer pivot_wider pkfk_join placing positional precision prepare preserve primary"
                            + " procedure reads real reduce references returning revoke rollback similar some start summarize symmetric sync time trailing trigger try_cast unique"
                            + " uniquejoin unpack user utc_tmestamp variadic verbose views")
                    .split(" ", -1));

    private PlainNames() {}

    public static String quotedIfNeeded(String name, SqlDialect dialect) {
        boolean plain = name.matches("[A-Za-z]\\w*")
                && !Syntax.isKeyword(name)
                && !RESERVED.contains(name.toLowerCase(Locale.ROOT));
        return plain ? name : dialect.quoteIdentifier(name);
    }
}
