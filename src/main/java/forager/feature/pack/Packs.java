package forager.feature.pack;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import forager.core.job.BadRequest;
import forager.core.job.Failure;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The built-in packs and the user's own. One that cannot be read is listed with its problem, and harms no other. */
public record Packs(List<Pack> all, Map<String, Failure> problems, Fragments commonFragments) {
    /** The pack that a new user starts with, which is listed first. */
    public static final String WALKTHROUGH = "taxi";

    /** Those that every pack can call, without reading the packs. */
    public static Fragments builtInFragments() {
        try {
            return Fragments.NONE.with(builtInFolder().resolve(Pack.FRAGMENTS));
        } catch (IOException e) {
            throw Failure.from(e);
        }
    }

    public static Packs read(Path usersFolder) {
        try {
            Path builtIn = builtInFolder();
            Fragments common = builtInFragments();
            Map<String, Pack> packs = new LinkedHashMap<>();
            Map<String, Failure> problems = new TreeMap<>();
            for (Path folder : Stream.concat(packFolders(builtIn).stream(), packFolders(usersFolder).stream())
                    .toList()) {
                String name = String.valueOf(folder.getFileName());
                try {
                    if (packs.containsKey(name) || !name.matches("[\\w-]+")) {
                        throw new Failure(folder
                                + " needs another name: one that no built-in pack has, of letters, digits, - and _.");
                    }
                    packs.put(name, Pack.read(folder, common));
                } catch (Failure | IOException e) {
                    problems.put(name, new Failure(Failure.from(e).getMessage(), e));
                }
            }
            return new Packs(List.copyOf(packs.values()), problems, common);
        } catch (IOException e) {
            throw Failure.from(e);
        }
    }

    private static List<Path> packFolders(Path parent) throws IOException {
        if (!Files.isDirectory(parent)) {
            return List.of();
        }
        try (Stream<Path> folders = Files.list(parent)) {
            return folders.filter(folder -> Files.exists(folder.resolve(Pack.MANIFEST)))
                    .sorted(Comparator.comparing((Path folder) -> !folder.endsWith(WALKTHROUGH))
                            .thenComparing(Function.identity()))
                    .toList();
        }
    }

    private static synchronized Path builtInFolder() throws IOException {
        URI fragments = URI.create(requireNonNull(Packs.class.getResource("/hql/" + Pack.FRAGMENTS))
                .toString());
        try {
            return requireNonNull(Path.of(fragments).getParent());
        } catch (FileSystemNotFoundException inJar) {
            return FileSystems.newFileSystem(fragments, Map.of()).getPath("/hql");
        }
    }

    public Pack get(String name) {
        return all.stream()
                .filter(pack -> pack.name().equals(name))
                .findFirst()
                .orElseThrow(() -> problems.getOrDefault(
                        name,
                        new BadRequest("There is no pack " + name + ". There are: "
                                + all.stream().map(Pack::name).collect(joining(", ")) + ".")));
    }
}
