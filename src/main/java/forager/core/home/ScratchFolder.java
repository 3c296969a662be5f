package forager.core.home;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A folder for one job's temporary files. It is named for its process, so that a killed one's can be swept up. */
public record ScratchFolder(Path folder) implements Closeable {
    static ScratchFolder createIn(Path parent) throws IOException {
        try (DirectoryStream<Path> others = Files.newDirectoryStream(parent)) {
            for (Path other : others) {
                Matcher name = Pattern.compile("(\\d{1,18})-\\d+")
                        .matcher(other.getFileName().toString());
                if (name.matches()
                        && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()) {
                    new ScratchFolder(other).close();
                }
            }
        }
        return new ScratchFolder(
                Files.createTempDirectory(parent, ProcessHandle.current().pid() + "-"));
    }

    public Path file(String name) {
        return folder.resolve(name);
    }

    /** Never fails a job that has done its work: what cannot be deleted now is swept up later. */
    @Override
    public void close() {
        delete(folder.toFile());
    }

    private static void delete(File file) {
        File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
        if (children != null) {
            Arrays.stream(children).forEach(ScratchFolder::delete);
        }
        file.delete();
    }
}
