package forager.cli;

import static java.util.Objects.requireNonNull;

import forager.app.Diagnostics;
import forager.app.SavedConnection;
import forager.app.Workbench;
import forager.core.home.Secrets;
import forager.core.job.BadRequest;
import forager.core.job.Failure;
import forager.core.job.Job;
import forager.core.job.Outcome;
import forager.core.job.Threads;
import forager.engine.Warehouse;
import forager.engine.hs2.ConnectionProfile;
import forager.present.export.Printer;
import forager.store.Storage;
import java.io.Console;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** A command that runs as one job. Ctrl+C cancels the job, and waits for it to stop its work on the server. */
abstract class JobCommand implements Callable<Integer> {
    private static final long STOP_WITHIN_SECONDS = 60;

    @CommandLine.Spec
    private CommandLine.Model.@Nullable CommandSpec spec;

    @Option(names = "--connection", paramLabel = "NAME|JDBC-URL", description = "The warehouse. Default: local.")
    private String connection = "local";

    @Option(
            names = "--user",
            paramLabel = "USER",
            description = "The cluster login. Its password comes from FORAGER_PASSWORD, the key ring or a prompt.")
    private Optional<String> user = Optional.empty();

    @Option(
            names = "--keytab",
            paramLabel = "FILE",
            description = "For Kerberos, with --user as the principal. Default: the ticket from kinit.")
    private Optional<String> keytab = Optional.empty();

    @Option(
            names = "--trust-store",
            paramLabel = "FILE",
            description = "Certificates to trust for the cluster's TLS: PEM, JKS or PKCS #12.")
    private Optional<String> trustStore = Optional.empty();

    @Option(names = "--proxy", paramLabel = "HOST:PORT", description = "An HTTP proxy on the way to the cluster.")
    private Optional<String> proxy = Optional.empty();

    @Option(
            names = "--write-database",
            paramLabel = "DB",
            description = "Where new tables go on the cluster, unless you name another. Default: beside their source.")
    private Optional<String> writeDatabase = Optional.empty();

    @Option(names = "--read-only", description = "Refuse to send the cluster any statement that writes.")
    private boolean readOnly;

    @Option(
            names = "--storage",
            paramLabel = "NAME",
            description =
                    "A saved storage entry, or a bucket as s3a://BUCKET/PREFIX?profile=NAME&region=REGION. Default: AZURE_STORAGE_CONNECTION_STRING, then the connection's.")
    private Optional<String> storage = Optional.empty();

    @Option(names = "--format", paramLabel = "table|csv|json", description = "How results are printed. Default: table.")
    private Printer.Format format = Printer.Format.TABLE;

    @Option(
            names = {"-v", "--verbose"},
            description = "Show the server's log, and the stack trace of an error.")
    private boolean verbose;

    private volatile @Nullable ProgressPrinter progressPrinter;

    abstract void run(CommandContext context) throws IOException;

    final Optional<SavedConnection> connection(CommandContext context) {
        return context.workbench().connection(connection).map(saved -> {
            ConnectionProfile profile = saved.profile();
            ConnectionProfile changed = new ConnectionProfile(
                    profile.url(),
                    user.orElse(profile.user()),
                    keytab.orElse(profile.keytab()),
                    trustStore.orElse(profile.trustStore()),
                    proxy.orElse(profile.proxy()),
                    profile.queue(),
                    profile.settings(),
                    readOnly || profile.readOnly(),
                    writeDatabase.orElse(profile.writeDatabase()));
            return new SavedConnection(saved.name(), changed, saved.storage());
        });
    }

    final Warehouse warehouse(CommandContext context) {
        return context.workbench().warehouse(connection(context));
    }

    final Storage storage(CommandContext context) {
        return context.workbench().storage(storage, connection(context));
    }

    @Override
    public final Integer call() {
        Cli cli = (Cli) requireNonNull(spec).root().userObject();
        Terminal terminal = cli.terminal();
        Job<Boolean> job = Job.start("command", Threads.onePerTask("job"), progress -> {
            ProgressPrinter shown = new ProgressPrinter(terminal, verbose, progress, Duration.ofSeconds(5));
            progressPrinter = shown;
            try (Workbench workbench =
                    new Workbench(terminal.environment(), cli.vault(), prompt(terminal, shown), progress::notice)) {
                progress.traceTo(workbench.log());
                progress.trace(Diagnostics.version() + ", " + Diagnostics.platform() + ": "
                        + requireNonNull(spec).qualifiedName());
                CommandContext context = new CommandContext(workbench, terminal, shown, progress, format);
                if (readOnly && connection(context).isEmpty()) {
                    throw new BadRequest("--read-only is for clusters.");
                }
                connection(context).flatMap(saved -> saved.profile().exposure()).ifPresent(progress::notice);
                run(context);
                return true;
            } finally {
                shown.hideStatus();
                terminal.out().flush();
            }
        });
        CompletableFuture<Integer> exitCode = job.outcome().thenApply(outcome -> finish(outcome, terminal));
        Thread interrupt = new Thread(() -> {
            job.progress().cancel();
            exitCode.completeOnTimeout(1, STOP_WITHIN_SECONDS, TimeUnit.SECONDS).join();
        });
        Runtime.getRuntime().addShutdownHook(interrupt);
        while (exitCode.copy().completeOnTimeout(-1, 200, TimeUnit.MILLISECONDS).join() < 0) {
            if (progressPrinter != null) {
                progressPrinter.tick();
            }
        }
        if (!job.progress().isCancelRequested()) {
            Runtime.getRuntime().removeShutdownHook(interrupt);
        }
        return exitCode.join();
    }

    private int finish(Outcome<Boolean> outcome, Terminal terminal) {
        if (outcome instanceof Outcome.Failed<Boolean> failed) {
            terminal.err().println("forager: " + failed.failure().commandLineMessage());
            if (verbose) {
                terminal.err().println(failed.failure().details());
            }
            return failed.failure() instanceof BadRequest ? 2 : 1;
        }
        if (outcome instanceof Outcome.Cancelled) {
            terminal.err().println("forager: Cancelled.");
            return 1;
        }
        return 0;
    }

    private static Secrets.Prompt prompt(Terminal terminal, ProgressPrinter progressPrinter) {
        return new Secrets.Prompt() {
            @Override
            public String ask(Secrets.Wanted wanted) {
                Console console = terminal.console()
                        .orElseThrow(() -> new Failure("Forager needs " + wanted.description()
                                + ", and has no terminal to ask on. Set " + wanted.variable()
                                + (wanted.variable().equals(Workbench.STORAGE_VARIABLE)
                                        ? ", and give no --storage."
                                        : ".")));
                char[] answer = progressPrinter.ask(() -> console.readPassword("Enter %s: ", wanted.description()));
                if (answer == null) {
                    throw new CancellationException();
                }
                return new String(answer);
            }

            @Override
            public boolean canAsk() {
                return terminal.console().isPresent();
            }
        };
    }
}
