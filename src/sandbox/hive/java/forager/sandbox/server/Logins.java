package forager.sandbox.server;

import javax.security.sasl.AuthenticationException;
import org.apache.hive.service.auth.PasswdAuthenticationProvider;

/** Lets in a client that gives no user (the driver then says "anonymous"), and analyst with password "sandbox". */
public final class Logins implements PasswdAuthenticationProvider {
    @Override
    public void Authenticate(String user, String password) throws AuthenticationException {
        if (!user.equals("anonymous") && !(user.equals("analyst") && password.equals("sandbox"))) {
            throw new AuthenticationException("Wrong user or password");
        }
    }
}
