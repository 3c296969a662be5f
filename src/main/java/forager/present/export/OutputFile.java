package forager.present.export;

import forager.core.home.PendingFile;
import forager.core.job.Consent;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import forager.files.Sheet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Looks at a file that the user has named for output, before any work is done. Only an earlier output is replaced unasked. */
public final class OutputFile {
    private OutputFile() {}

    /**
     * Fails if the file cannot be written, and asks if writing it would lose something.
     *
     * @param inputs the files that the job reads, and folders all of whose files it reads
     */
    public static void check(Path file, FileKind kind, List<Path> inputs, Consent consent) throws IOException {
        PendingFile.requireWritable(file);
        PendingFile.removeAbandonedBeside(file);
        if (!Files.exists(file)) {
            return;
        }
        if (isAmong(file, inputs)) {
            consent.require(isAnInput(file));
        } else if (!Files.isWritable(file)) {
            consent.require(file + " is read-only.");
        } else if (!kind.describes(file)) {
            consent.require(file + " is there already, and is not " + kind.title() + ".");
        } else if (kind == FileKind.WORKBOOK && Files.size(file) > 0) {
            requireNoOtherSheets(file, consent);
        }
    }

    /** For inputs that come to light only while the job runs. The file has not been replaced yet. */
    public static void requireNotAmong(Path file, List<Path> inputs, Consent consent) throws IOException {
        if (isAmong(file, inputs)) {
            consent.require(isAnInput(file));
        }
    }

    private static String isAnInput(Path file) {
        return file + " is one of the files that this reads.";
    }

    private static boolean isAmong(Path file, List<Path> inputs) throws IOException {
        for (Path input : inputs) {
            if (Files.isDirectory(input)
                    ? file.toRealPath().startsWith(input.toRealPath())
                            || file.toAbsolutePath()
                                    .normalize()
                                    .startsWith(input.toAbsolutePath().normalize())
                    : Files.exists(input) && Files.isSameFile(file, input)) {
                return true;
            }
        }
        return false;
    }

    private static void requireNoOtherSheets(Path file, Consent consent) {
        List<String> others;
        try {
            others = Sheet.namesIn(file).stream()
                    .filter(name -> !name.equals(SheetWriter.SHEET))
                    .toList();
        } catch (IOException | Failure notOneOfForagers) {
            consent.require(file + " is there already, and is not a workbook that Forager saved.");
            return;
        }
        if (!others.isEmpty()) {
            consent.require(file + " has other sheets, which would be lost: " + Quantities.some(others) + ".");
        }
    }
}
