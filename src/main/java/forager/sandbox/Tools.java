package forager.sandbox;

import forager.core.home.Home;
import forager.core.job.Failure;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Fetches and builds the servers, when their sources are newer than the last build. */
final class Tools {
    private static final boolean WINDOWS = Home.isWindows();

    private final Path sources;
    private final Path builds;
    private final PrintStream messages;

    Tools(PrintStream messages) {
        Path checkout = Path.of(System.getProperty("forager.checkout", "")).toAbsolutePath();
        this.sources = checkout.resolve("src/sandbox");
        this.builds = checkout.resolve("target/sandbox");
        this.messages = messages;
    }

    private void maven(String what, Path build, String... options) throws IOException {
        String home = System.getProperty("maven.home");
        String maven = (home == null ? "" : Path.of(home, "bin") + File.separator) + (WINDOWS ? "mvn.cmd" : "mvn");
        List<String> command = new ArrayList<>(List.of(maven, "-B", "-q", "-gs", "settings.xml"));
        command.addAll(List.of(options));
        buildIfStale(what, build, sources, command);
    }

    /** Returns its class path. */
    String beeline() throws IOException {
        Path build = builds.resolve("beeline");
        maven("Beeline", build, "-f", "../bench/pom.xml");
        hive(3);
        return Files.readString(build.resolve("classpath.txt"))
                + File.pathSeparator
                + Files.readString(builds.resolve("hive3/classpath.txt"));
    }

    String hive(int version) throws IOException {
        return server("hive" + version);
    }

    /** Returns the class path that a profile of the sandbox's POM makes. */
    String server(String profile) throws IOException {
        Path build = builds.resolve(profile);
        maven(profile, build, "-P" + profile);
        return build.resolve("classes") + File.pathSeparator + Files.readString(build.resolve("classpath.txt"));
    }

    /** The script that creates the metastore's tables in Derby. */
    Path metastoreSchema() throws IOException {
        Path build = builds.resolve("schema");
        maven("the metastore's schema", build, "-Pschema");
        return build.resolve(
                "apache-hive-metastore-4.0.1-bin/scripts/metastore/upgrade/derby/hive-schema-4.0.0.derby.sql");
    }

    /** Returns the command that starts it. */
    List<String> azurite() throws IOException {
        Path build = Files.createDirectories(builds.resolve("azurite"));
        for (String name : List.of("package.json", "package-lock.json")) {
            Files.copy(
                    sources.resolve("azurite").resolve(name), build.resolve(name), StandardCopyOption.REPLACE_EXISTING);
        }
        buildIfStale(
                "Azurite",
                build,
                build,
                List.of(WINDOWS ? "npm.cmd" : "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"));
        return List.of(
                "node",
                "--require",
                sources.resolve("azurite/exit-with-parent.js").toString(),
                build.resolve("node_modules/azurite/dist/src/blob/main.js").toString());
    }

    private void buildIfStale(String what, Path build, Path workingFolder, List<String> command) throws IOException {
        Path stamp = Files.createDirectories(build).resolve("built");
        if (Files.exists(stamp) && !isAnySourceNewerThan(stamp)) {
            return;
        }
        messages.println("Fetching and building " + what + " for the sandbox");
        Path log = build.resolve("build.log");
        Process process = new ProcessBuilder(command)
                .directory(workingFolder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        if (process.onExit().join().exitValue() != 0) {
            throw new Failure("Could not build " + what + ":\n" + Files.readString(log));
        }
        Files.writeString(stamp, what);
    }

    private boolean isAnySourceNewerThan(Path stamp) throws IOException {
        long built = stamp.toFile().lastModified();
        try (Stream<Path> files = Files.walk(sources)) {
            return files.anyMatch(file -> file.toFile().lastModified() > built);
        }
    }
}
