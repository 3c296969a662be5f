package forager;

import forager.bench.BenchCommand;
import forager.sandbox.SandboxCommand;
import java.util.List;

/** The entry point that the launcher in a checkout uses. It adds the commands that need the source tree. */
public final class Checkout {
    private Checkout() {}

    public static void main(String[] arguments) {
        Forager.run(arguments.length == 0 ? List.of() : List.of(new SandboxCommand(), new BenchCommand()), arguments);
    }
}
