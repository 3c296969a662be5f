package forager.cli;

import static java.util.Objects.requireNonNull;

import forager.app.Diagnostics;
import forager.core.home.Vault;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "forager",
        description = "A workbench for data in Hive. With no command, or with .hql files, opens the window.",
        footer = "%nExample: forager explore taxi --param database=demo",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        sortOptions = false,
        usageHelpAutoWidth = true)
public record Cli(Terminal terminal, Vault vault) {

    /** In the order of the help. */
    private static final List<Class<?>> COMMANDS = List.of(
            DemoCommand.class,
            LoadCommand.class,
            ExploreCommand.class,
            DownsampleCommand.class,
            UploadCommand.class,
            DownloadCommand.class,
            SqlCommand.class,
            ImportCommand.class,
            ExportCommand.class,
            ProfileCommand.class,
            TrainCommand.class,
            PredictCommand.class,
            ModelsCommand.class,
            OptimizeCommand.class,
            TransformCommand.class,
            PipelineCommand.class,
            ExamplesCommand.class);

    /** Returns the exit code: 0 for done, 1 for failed, 2 for wrong usage. */
    public int execute(List<?> extraCommands, String... arguments) {
        CommandLine line = commandLine(arguments.length == 0 ? "" : arguments[0]);
        extraCommands.forEach(line::addSubcommand);
        line.getCommandSpec().version(Diagnostics.version());
        return line.setOut(new PrintWriter(terminal.out(), true))
                .setErr(terminal.err())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler(this::wrongUsage)
                .execute(arguments);
    }

    /** With only the named command, if there is one, because picocli takes long to read each command's options. */
    public CommandLine commandLine(String command) {
        List<Class<?>> named = COMMANDS.stream()
                .filter(type ->
                        requireNonNull(type.getAnnotation(Command.class)).name().equals(command))
                .toList();
        CommandLine line = new CommandLine(this);
        (named.isEmpty() ? COMMANDS : named).forEach(line::addSubcommand);
        return line;
    }

    /** picocli quotes the arguments that it cannot place, and someone may have tried to pass a password. */
    private int wrongUsage(CommandLine.ParameterException e, String[] arguments) {
        String message = e instanceof CommandLine.UnmatchedArgumentException unmatched
                        && !unmatched.getUnmatched().isEmpty()
                ? "Did not expect " + unmatched.getUnmatched().get(0).replaceFirst("(?s)[=;].*", "") + "."
                : e.getMessage();
        terminal.err().println("forager: " + message);
        terminal.err().println("See " + e.getCommandLine().getCommandSpec().qualifiedName() + " --help");
        return 2;
    }
}
