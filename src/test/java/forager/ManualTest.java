package forager;

import static org.assertj.core.api.Assertions.assertThat;

import forager.cli.Cli;
import forager.cli.Terminal;
import forager.testing.MemoryVault;
import forager.testing.Rig;
import forager.testing.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class ManualTest {
    /** The files that it writes go to the rig's folder, and its generated trips are fewer. */
    @Test
    void theWalkthroughsCommandsRunAsWritten() throws IOException {
        List<String> commands = Files.readAllLines(Path.of("docs/taxi.md")).stream()
                .filter(line -> line.startsWith("forager "))
                .toList();
        try (Rig rig = new Rig(Target.LOCAL)) {
            for (String command : commands) {
                rig.runAsIs(Stream.of(command.replaceFirst(" *#.*", "").split(" +", -1))
                                .skip(1)
                                .map(word -> word.matches("taxi-2013|\\w+\\.(png|csv|parquet|model)")
                                        ? rig.folder.resolve(word)
                                        : word)
                                .toArray())
                        .succeeded();
            }
            assertThat(rig.folder.resolve("scored.csv"))
                    .content()
                    .startsWith("medallion,")
                    .contains(",prediction,probability,unknown_categories\n");
        }
    }

    @Test
    void everyLinkLeadsToAFileAndAHeading() throws IOException {
        try (Stream<Path> pages = Files.list(Path.of("docs"))) {
            for (Path page : Stream.concat(
                            Stream.of(Path.of("./README.md")),
                            pages.filter(file -> file.toString().endsWith(".md")))
                    .toList()) {
                Pattern.compile("]\\(([^)#]*)(?:#([^)]+))?\\)")
                        .matcher(Files.readString(page))
                        .results()
                        .forEach(link -> {
                            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                            assertThat(target).as("A link in " + page).exists();
                            if (link.group(2) != null) {
                                assertThat(Rig.read(target)
                                                .lines()
                                                .filter(line -> line.startsWith("#"))
                                                .map(line -> line.toLowerCase(Locale.ROOT)
                                                        .replaceAll("^#+ |[^\\w -]", "")
                                                        .replace(' ', '-')))
                                        .as("A link in " + page)
                                        .contains(link.group(2));
                            }
                        });
            }
        }
    }

    @Test
    void everyClassThatTheArchitectureNamesExists() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src"))) {
            List<String> classes = files.map(
                            file -> file.getFileName().toString().replace(".java", ""))
                    .toList();
            assertThat(Pattern.compile("`@?([A-Z][a-z]\\w+)")
                            .matcher(Files.readString(Path.of("docs/architecture.md")))
                            .results()
                            .map(name -> name.group(1)))
                    .filteredOn(
                            name -> !List.of("Kind", "CancellationException").contains(name))
                    .isSubsetOf(classes);
        }
    }

    @Test
    void everyCommandsHelpHasAnExampleThatItsOwnOptionsAccept() {
        Deque<CommandLine> commands =
                new ArrayDeque<>(List.of(new Cli(Terminal.system(), new MemoryVault()).commandLine("")));
        while (!commands.isEmpty()) {
            CommandLine command = commands.pop();
            commands.addAll(command.getSubcommands().values());
            String footer =
                    String.join(" ", command.getCommandSpec().usageMessage().footer());
            assertThat(footer)
                    .as(command.getCommandSpec().qualifiedName())
                    .contains("Example: " + command.getCommandSpec().qualifiedName());
            String[] words = Pattern.compile("'[^']*'|\"[^\"]*\"|\\S+")
                    .matcher(footer.replaceFirst("(?s).*?Example: forager", "")
                            .lines()
                            .findFirst()
                            .orElse(""))
                    .results()
                    .map(word -> word.group().replaceAll("^['\"]|['\"]$", ""))
                    .toArray(String[]::new);
            new Cli(Terminal.system(), new MemoryVault())
                    .commandLine("")
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .parseArgs(words);
        }
    }
}
