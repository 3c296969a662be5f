package forager.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import forager.core.job.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Where blobs land in a folder. A blob's name is anybody's text, so it must never lead out of that folder. */
final class LocalNames {
    private static final int LONGEST_NAME_BYTES = 255;
    private static final Pattern UNSAFE =
            Pattern.compile("[\\p{Cc}\\\\:*?\"<>|]|[. ]$|^(?i)(?=(con|prn|aux|nul|com\\d|lpt\\d)(\\.|$)).");

    private LocalNames() {}

    static List<FilePair> pair(List<Blob> blobs, BlobPath source, Path folder) throws IOException {
        Map<String, Blob> files = new HashMap<>();
        Set<String> folders = new HashSet<>();
        List<FilePair> pairs = new ArrayList<>();
        boolean ignoresCase = ignoresCase(folder);
        for (Blob blob : blobs) {
            String name = blob.path().name();
            String relative = name.equals(source.name())
                    ? name.substring(name.lastIndexOf('/') + 1)
                    : name.substring(source.asFolder().length());
            Path file = folder;
            String key = "";
            for (String part : relative.split("/", -1)) {
                folders.add(key);
                file = file.resolve(safe(part, blob.path()));
                key = ignoresCase ? file.toString().toLowerCase(Locale.ROOT) : file.toString();
                if (Files.isSymbolicLink(file)) {
                    throw new Failure(
                            blob.path() + " would be written through the link " + file + ". Choose another folder.");
                }
            }
            if (files.put(key, blob) != null) {
                throw clash(blob);
            }
            pairs.add(new FilePair(file, blob.path()));
        }
        folders.stream().map(files::get).filter(Objects::nonNull).findFirst().ifPresent(blob -> {
            throw clash(blob);
        });
        return pairs;
    }

    /** What no file system takes as a plain name is spelt with percent codes, the same on every platform. */
    static String safe(String part, BlobPath whole) {
        String name = part.isEmpty()
                ? "%2F"
                : UNSAFE.matcher(part)
                        .replaceAll(
                                found -> "%%%02X".formatted((int) found.group().charAt(0)));
        if (name.getBytes(UTF_8).length > LONGEST_NAME_BYTES) {
            throw new Failure("The name of " + whole + " is too long for a file.");
        }
        return name;
    }

    private static boolean ignoresCase(Path folder) throws IOException {
        Path probe = Files.createTempFile(Files.createDirectories(folder), ".forager-", ".case");
        try {
            return Files.exists(
                    probe.resolveSibling(String.valueOf(probe.getFileName()).toUpperCase(Locale.ROOT)));
        } finally {
            Files.delete(probe);
        }
    }

    private static Failure clash(Blob blob) {
        return new Failure(
                blob.path() + " would get the same name on disk as another blob or folder. Download them separately.");
    }
}
