package forager.sandbox;

import forager.core.job.Failure;
import forager.store.Account;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "sandbox",
        description = "Run a real HiveServer2 and Azurite on loopback until stopped.",
        footer = "%nExample: forager sandbox --hive 3")
public final class SandboxCommand implements Callable<Integer> {

    @Option(
            names = "--hive",
            paramLabel = "3|4",
            description = "Hive 3.1.3, which is HDInsight's line, or 4.0.1. Default: 4.")
    private int version = 4;

    @Option(names = "--heap", paramLabel = "SIZE", description = "The server's heap. Default: 3g.")
    private String heap = "3g";

    @Override
    public Integer call() {
        if (version != 3 && version != 4) {
            System.err.println("forager: --hive takes 3 or 4.");
            return 2;
        }
        try {
            Sandbox sandbox = new Sandbox(System.err);
            Thread stop = new Thread(sandbox::close);
            Runtime.getRuntime().addShutdownHook(stop);
            sandbox.startAzurite();
            sandbox.startHive(version, List.of("-Xmx" + heap));
            Sandbox.saveConnection(System.getenv(), "sandbox", version);
            System.err.println(
                    "Log in with no user, or as analyst with the password sandbox. Logs are in " + sandbox.folder());
            System.out.println(Sandbox.url(version));
            System.out.println(Account.emulatorConnectionString());
            System.out.println("sandbox ready");
            CompletableFuture.anyOf(
                            sandbox.processes().stream().map(Process::onExit).toArray(CompletableFuture[]::new))
                    .join();
            System.err.println("The sandbox has stopped.");
        } catch (Failure | IOException e) {
            System.err.println("forager: " + Failure.from(e).getMessage());
        }
        return 1;
    }
}
