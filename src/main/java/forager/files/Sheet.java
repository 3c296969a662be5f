package forager.files;

import static java.util.function.Predicate.not;

import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.files.Workbook.Layout;
import forager.files.Workbook.SheetEntry;
import forager.files.Workbook.StoredCell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.apache.poi.ss.SpreadsheetVersion;
import org.apache.poi.ss.util.CellAddress;
import org.apache.poi.ss.util.CellRangeAddress;
import org.jspecify.annotations.Nullable;

/** One sheet of an Excel workbook, as lines of equal width. A failure's message follows "In book.xlsx, ". */
public final class Sheet implements LineSource {
    private interface RowReceiver {
        boolean accept(int row, @Nullable StoredCell[] cells, BitSet merged);
    }

    private final Workbook book;
    private final boolean fillMerged;
    private final Progress progress;
    private final List<SheetEntry> filled = new ArrayList<>();
    private final SheetEntry entry;
    private final Layout layout;
    private int storedWidth;
    private int width;
    private final long filledDown;

    private Sheet(Workbook book, ReadOptions options, Progress progress) throws IOException {
        this.book = book;
        this.fillMerged = !options.has(ReadOption.NO_FILL);
        this.progress = progress;
        for (SheetEntry each : book.sheets()) {
            if (hasCells(book, each)) {
                filled.add(each);
            }
            progress.checkCancelled();
        }
        entry = choose(options.get(ReadOption.SHEET));
        layout = book.scan(entry, cell -> {
            Objects.checkIndex(cell.column(), SpreadsheetVersion.EXCEL2007.getMaxColumns());
            storedWidth = Math.max(storedWidth, cell.hasValue() ? cell.column() + 1 : 0);
            return true;
        });
        filledDown = measureMerged();
    }

    /** The sheet that the options name, in any letter case, or else the first visible one that has cells. */
    static Sheet of(Workbook book, ReadOptions options, Progress progress) {
        try {
            return new Sheet(book, options, progress);
        } catch (IOException | RuntimeException e) {
            throw WorkbookFile.explain(e);
        }
    }

    public static List<String> namesIn(Path file) throws IOException {
        try (Workbook book = WorkbookFile.open(file, new Progress())) {
            return book.sheetNames();
        }
    }

    private static boolean hasCells(Workbook book, SheetEntry entry) {
        AtomicBoolean found = new AtomicBoolean();
        try {
            book.scan(entry, cell -> {
                found.set(cell.hasValue());
                return !found.get();
            });
            return found.get();
        } catch (IOException | RuntimeException reportedIfChosen) {
            return true;
        }
    }

    private SheetEntry choose(String wanted) {
        if (wanted.isEmpty()) {
            return filled.stream()
                    .min(Comparator.comparing(SheetEntry::hidden))
                    .orElseThrow(() -> new Failure("every sheet is empty. Choose another file."));
        }
        for (SheetEntry each : book.sheets()) {
            if (each.name().equalsIgnoreCase(wanted)) {
                return each;
            }
        }
        throw new Failure(
                "there is no sheet " + wanted + ". Choose one of: " + String.join(", ", book.sheetNames()) + ".");
    }

    /** Ranges are stored after the cells, so what they hide and fill takes another pass, as far as it can matter. */
    private long measureMerged() throws IOException {
        width = layout.merged().isEmpty() ? storedWidth : 0;
        int lastFilled = layout.merged().stream()
                .filter(range -> fillMerged && range.getLastRow() > range.getFirstRow())
                .mapToInt(CellRangeAddress::getLastRow)
                .max()
                .orElse(0);
        return rows((row, cells, merged) -> {
            for (int i = width; i < cells.length; i++) {
                StoredCell cell = cells[i];
                width = cell != null && cell.hasValue() ? i + 1 : width;
            }
            return width < storedWidth || row < lastFilled;
        });
    }

    @Override
    public void read(long from, Predicate<SourceLine> receiver) throws IOException {
        rows((row, cells, merged) -> row + 1 < from || receiver.test(line(row, cells, merged)));
    }

    /** Returns how many merged ranges were filled downwards. */
    private long rows(RowReceiver receiver) throws IOException {
        MergedCells ranges = new MergedCells(layout.merged(), storedWidth);
        var gatherer = new Predicate<StoredCell>() {
            final @Nullable StoredCell[] cells = new StoredCell[storedWidth];
            int row;
            boolean wanted = true;

            @Override
            public boolean test(StoredCell cell) {
                if (cell.row() != row) {
                    endRow();
                    row = cell.row();
                }
                if (cell.column() < cells.length) {
                    cells[cell.column()] = cell;
                }
                return wanted;
            }

            void endRow() {
                progress.checkCancelled();
                BitSet merged = ranges.hide(row, cells);
                // A row with no value of its own is only the lower part of a tall one. Filling it would double that.
                if (wanted && Arrays.stream(cells).anyMatch(cell -> cell != null && cell.hasValue())) {
                    if (fillMerged) {
                        ranges.fill(cells);
                    }
                    wanted = receiver.accept(row, cells, merged);
                }
                Arrays.fill(cells, null);
            }
        };
        book.scan(entry, gatherer);
        gatherer.endRow();
        return ranges.filled();
    }

    private SourceLine line(int row, @Nullable StoredCell[] cells, BitSet merged) {
        List<@Nullable String> texts = new ArrayList<>(width);
        BitSet numbers = new BitSet();
        for (int i = 0; i < width; i++) {
            StoredCell cell = cells[i];
            if (cell == null) {
                texts.add(null);
            } else if (cell.stored() == null) {
                throw new Failure("the formula in " + new CellAddress(cell.row(), i)
                        + " has no value yet. Open the workbook in a spreadsheet program and save it.");
            } else if (cell.format() == null) {
                texts.add(cell.stored());
            } else {
                CellFormat.Value value = cell.format().read(cell.stored());
                texts.add(value.text());
                numbers.set(i, value.isNumber());
            }
        }
        boolean isTotal = layout.totalsRows().get(row);
        return new SourceLine(row + 1L, texts, numbers, merged.get(0, width), isTotal);
    }

    boolean isHidden() {
        return entry.hidden();
    }

    String name() {
        return entry.name();
    }

    /** The other sheets that have cells. */
    List<String> otherFilled() {
        return filled.stream().filter(not(entry::equals)).map(SheetEntry::name).toList();
    }

    /** How many merged ranges are filled downwards. */
    long filledDown() {
        return filledDown;
    }
}
