package forager.sandbox;

import forager.Forager;
import java.util.List;

/** The entry point that the launcher in a checkout uses. It adds the commands that need the source tree. */
public final class Checkout {
    private Checkout() {}

    public static void main(String[] arguments) {
        Forager.run(List.of(new SandboxCommand()), arguments);
    }
}
