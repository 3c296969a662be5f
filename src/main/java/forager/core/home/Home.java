package forager.core.home;

import static java.util.Objects.requireNonNullElseGet;

import dev.dirs.BaseDirectories;
import forager.core.job.Failure;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;

/** The folder for all that the app stores. Only its owner can enter it. */
public record Home(Path folder) {
    public static Home find(Map<String, String> environment) {
        String chosen = environment.getOrDefault("FORAGER_HOME", "");
        Path folder = chosen.isBlank() ? Path.of(localData(environment), "forager") : Path.of(chosen);
        return new Home(folder.toAbsolutePath().normalize());
    }

    /** On Windows the library would start PowerShell to find the same folder, and finds none where that is restricted. */
    private static String localData(Map<String, String> environment) {
        String onWindows = isWindows() ? environment.get("LOCALAPPDATA") : null;
        return requireNonNullElseGet(onWindows, () -> BaseDirectories.get().dataLocalDir);
    }

    public static boolean isWindows() {
        return File.separatorChar == '\\';
    }

    /** A folder of the given name inside this one, created if need be. */
    public Path area(String name) {
        Path area = folder.resolve(name);
        try {
            return folder.getFileSystem().supportedFileAttributeViews().contains("posix")
                    ? Files.createDirectories(
                            area, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
                    : Files.createDirectories(area);
        } catch (IOException e) {
            throw new Failure(
                    "Cannot create Forager's folder " + area + ". Set FORAGER_HOME to one that you can write to.", e);
        }
    }

    public ScratchFolder scratch() throws IOException {
        return ScratchFolder.createIn(area("scratch"));
    }
}
