package forager.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import forager.core.job.Failure;
import forager.core.job.Progress;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.poi.EncryptedDocumentException;
import org.apache.poi.OldFileFormatException;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.openxml4j.exceptions.InvalidFormatException;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.openxml4j.opc.PackageRelationship;
import org.apache.poi.openxml4j.util.ZipFileZipEntrySource;
import org.apache.poi.openxml4j.util.ZipSecureFile;
import org.apache.poi.poifs.crypt.Decryptor;
import org.apache.poi.poifs.filesystem.FileMagic;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;

/** Opens a workbook by its content, whatever its name, or says what the file is instead. */
final class WorkbookFile {
    private static final String SAVE_AS = " Open it in a spreadsheet program and save it as .xlsx.";
    private static final String PASSWORD =
            "the workbook is encrypted with a password. Open it in a spreadsheet program and save a copy without one.";
    private static final String OLD = "the format is that of Excel 95 or older." + SAVE_AS;
    private static final String OTHER =
            "there is no Excel workbook, but another kind of file. Choose a workbook, or give the file its true extension.";

    static {
        // Sheets are streamed, so their size does no harm, and a sound one can shrink a thousandfold.
        ZipSecureFile.setMinInflateRatio(0);
        ZipSecureFile.setMaxEntrySize(Long.MAX_VALUE);
        ZipSecureFile.setMaxFileCount(Long.MAX_VALUE);
    }

    private WorkbookFile() {}

    static Workbook open(Path file, Progress progress) throws IOException {
        byte[] start;
        try (InputStream in = Files.newInputStream(file)) {
            start = in.readNBytes(1024);
        }
        try {
            return switch (FileMagic.valueOf(start)) {
                case OOXML -> openZip(file, progress);
                case OLE2 -> openOle(file);
                case BIFF2, BIFF3, BIFF4 -> throw new Failure(OLD);
                case UNKNOWN, HTML, XML -> throw new Failure(describe(new String(start, ISO_8859_1)));
                default -> throw new Failure(OTHER);
            };
        } catch (IOException | InvalidFormatException | XMLStreamException | RuntimeException e) {
            throw explain(e);
        }
    }

    private static Workbook openOle(Path file) throws IOException {
        try (POIFSFileSystem ole = new POIFSFileSystem(file.toFile(), /* readOnly= */ true)) {
            if (ole.getRoot().hasEntryCaseInsensitive(Decryptor.DEFAULT_POIFS_ENTRY)) {
                throw new Failure(PASSWORD);
            }
            if (!ole.getRoot().hasEntryCaseInsensitive("Workbook")
                    && !ole.getRoot().hasEntryCaseInsensitive("Book")) {
                throw new Failure(OTHER);
            }
            return new XlsWorkbook(new HSSFWorkbook(ole.getRoot(), /* preserveNodes= */ false));
        }
    }

    private static Workbook openZip(Path file, Progress progress)
            throws IOException, InvalidFormatException, XMLStreamException {
        // Given only the file, POI would unpack one that is cut short into memory.
        ZipSecureFile zip = new ZipSecureFile(file.toFile());
        try {
            if (zip.getEntry("mimetype") != null && zip.getEntry("content.xml") != null) {
                throw new Failure("the format is really OpenDocument (.ods)." + SAVE_AS);
            }
            if (zip.getEntry("xl/workbook.bin") != null) {
                throw new Failure("the format is Excel's binary one (.xlsb)." + SAVE_AS);
            }
            if (zip.getEntry("_rels/.rels") == null && zip.getEntry("_rels\\.rels") == null) {
                throw new Failure(
                        "there is no workbook, but a ZIP archive of other files. Unpack it and choose one of them.");
            }
            OPCPackage parts = OPCPackage.open(new ZipFileZipEntrySource(zip) {
                /** POI refuses a whole workbook for a stray file in it, or for a fault in its author and dates. */
                @Override
                public Enumeration<? extends ZipArchiveEntry> getEntries() {
                    List<ZipArchiveEntry> entries = Collections.list(zip.getEntries());
                    entries.removeIf(entry -> !entry.getName().matches("(?i)(?!docProps|__MACOSX).*\\.(xml|rels)"));
                    return Collections.enumeration(entries);
                }
            });
            for (PackageRelationship link : parts.getRelationships()) {
                PackagePart main = link.getRelationshipType().endsWith("/officeDocument") ? parts.getPart(link) : null;
                if (main != null && !main.getContentType().matches(".*(word|presentation|powerpoint|visio).*")) {
                    return new XlsxWorkbook(main, progress);
                }
            }
            throw new Failure(OTHER);
        } catch (IOException | InvalidFormatException | XMLStreamException | RuntimeException e) {
            zip.close();
            throw e;
        }
    }

    private static String describe(String start) {
        // Without its zeros, UTF-16 reads like the other encodings.
        String text = start.replace("\0", "").toLowerCase(Locale.ROOT);
        if (start.isEmpty()) {
            return "there is nothing: the file is empty. Get a new copy of it.";
        }
        if (text.matches("(?s).*<(!doctype html|html|table|body).*") && !text.contains("<workbook")) {
            return "there is really a web page (HTML)." + SAVE_AS;
        }
        if (text.matches("(?s).{0,3}\\s*<(\\?xml|workbook).*")) {
            return "there is really XML text." + SAVE_AS;
        }
        return text.isEmpty() || text.matches("(?s).*[\\x01-\\x08].*")
                ? OTHER
                : "there is really plain text, such as CSV. Rename the file to end in .csv.";
    }

    /** POI reports a fault in a file by many kinds of exception. */
    static RuntimeException explain(Exception thrown) {
        if (thrown instanceof Failure || thrown instanceof CancellationException) {
            return (RuntimeException) thrown;
        }
        if (thrown instanceof EncryptedDocumentException) {
            return new Failure(PASSWORD, thrown);
        }
        if (thrown instanceof OldFileFormatException) {
            return new Failure(OLD, thrown);
        }
        return new Failure("the workbook is cut short or damaged. Get a new copy of it.", thrown);
    }
}
