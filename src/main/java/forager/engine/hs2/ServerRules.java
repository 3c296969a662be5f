package forager.engine.hs2;

import forager.core.job.Failure;
import forager.core.sql.SqlDialect;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;

/**
 * What an engine tells the transport about its servers.
 *
 * @param optionalSettings statements that each new connection tries, and that a server may refuse
 * @param errors turns the server's refusal of a statement into a typed failure
 */
public record ServerRules(SqlDialect dialect, List<String> optionalSettings, Function<SQLException, Failure> errors) {}
