package forager.sandbox;

import forager.core.job.Failure;
import forager.store.Account;
import forager.store.StorageEntry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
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

    @Option(names = "--secured", description = "Hive 4 with transactions and SQL-standard authorization.")
    private boolean secured;

    @Option(names = "--spark", description = "Spark's Thrift server from SPARK_HOME, in place of Hive.")
    private boolean spark;

    @Option(names = "--s3", description = "Also an S3 server, saved as the storage entry sandbox-s3.")
    private boolean s3;

    @Override
    public Integer call() {
        if (version != 3 && version != 4) {
            System.err.println("forager: --hive takes 3 or 4.");
            return 2;
        }
        if ((secured && spark) || (version == 3 && (secured || spark))) {
            System.err.println("forager: Give only one of --hive 3, --secured and --spark.");
            return 2;
        }
        try {
            Sandbox sandbox = new Sandbox(System.err);
            Thread stop = new Thread(sandbox::close);
            Runtime.getRuntime().addShutdownHook(stop);
            sandbox.startAzurite();
            if (s3) {
                sandbox.startS3();
            }
            String url = startServer(sandbox);
            List<StorageEntry> storage =
                    s3 ? List.of(Sandbox.storageEntry(), Sandbox.s3Entry()) : List.of(Sandbox.storageEntry());
            Sandbox.saveConnection(System.getenv(), "sandbox", url, storage);
            System.err.println(
                    "Log in with no user, or as analyst with the password sandbox. Logs are in " + sandbox.folder());
            if (secured) {
                System.err.println(
                        "With no user you may SET ROLE admin, and then GRANT to USER analyst, who has no rights yet.");
            }
            System.out.println(url);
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

    /** Returns its JDBC URL. */
    private String startServer(Sandbox sandbox) throws IOException {
        List<String> options = new ArrayList<>(List.of("-Xmx" + heap));
        if (spark) {
            sandbox.startSpark(Path.of(System.getenv().getOrDefault("SPARK_HOME", "")), options);
            return Sandbox.urlAt(Sandbox.SPARK_PORT);
        }
        options.addAll(secured ? sandbox.securedOptions() : List.of());
        sandbox.startHive(version, options);
        return Sandbox.url(version);
    }
}
