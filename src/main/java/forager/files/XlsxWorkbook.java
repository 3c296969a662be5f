package forager.files;

import static java.util.Objects.requireNonNull;

import forager.core.job.Progress;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import javax.xml.stream.XMLStreamException;
import org.apache.poi.openxml4j.exceptions.InvalidFormatException;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.openxml4j.opc.PackageRelationship;
import org.apache.poi.openxml4j.opc.PackagingURIHelper;
import org.apache.poi.ss.util.CellAddress;
import org.apache.poi.ss.util.CellRangeAddress;
import org.jspecify.annotations.Nullable;

/** An .xlsx or .xlsm file, streamed. POI's own sheet handler reads no strict OOXML, and gives only formatted text. */
final class XlsxWorkbook implements Workbook {
    private final PackagePart book;
    private final Progress progress;
    private final Map<SheetEntry, PackagePart> sheets = new LinkedHashMap<>();
    private final Map<Integer, CellFormat> styles = new HashMap<>();
    private final CellFormat general = CellFormat.of(0, null, /* from1904= */ false);
    private @Nullable List<String> strings;

    XlsxWorkbook(PackagePart book, Progress progress) throws IOException, InvalidFormatException, XMLStreamException {
        this.book = book;
        this.progress = progress;
        boolean from1904 = false;
        try (XmlPart xml = new XmlPart(book)) {
            while (xml.nextWithin(0)) {
                if (xml.is("workbookPr")) {
                    from1904 |= xml.attribute("date1904").matches("1|true");
                } else if (xml.is("sheet")) {
                    PackageRelationship link = book.getRelationships().getRelationshipByID(xml.attribute("id"));
                    if (link != null && link.getRelationshipType().endsWith("/worksheet")) {
                        boolean hidden = xml.attribute("state").matches("hidden|veryHidden");
                        sheets.put(new SheetEntry(xml.attribute("name"), hidden), book.getRelatedPart(link));
                    }
                }
            }
        }
        for (PackagePart part : related(book, "/styles")) {
            readStyles(part, from1904);
        }
    }

    private static List<PackagePart> related(PackagePart from, String type) throws InvalidFormatException {
        List<PackagePart> parts = new ArrayList<>();
        for (PackageRelationship link : from.getRelationships()) {
            if (link.getRelationshipType().endsWith(type)) {
                parts.add(from.getPackage().getPart(PackagingURIHelper.createPartName(link.getTargetURI())));
            }
        }
        // Some programs link to styles or strings that they do not write.
        parts.removeIf(Objects::isNull);
        return parts;
    }

    private void readStyles(PackagePart part, boolean from1904) throws IOException, XMLStreamException {
        Map<Integer, String> codes = new HashMap<>();
        try (XmlPart xml = new XmlPart(part)) {
            while (xml.nextWithin(0)) {
                if (xml.is("numFmt")) {
                    codes.put(xml.attribute("numFmtId", -1), xml.attribute("formatCode"));
                } else if (xml.is("cellXfs")) {
                    for (int list = xml.depth(); xml.nextWithin(list); ) {
                        if (xml.is("xf")) {
                            int id = xml.attribute("numFmtId", 0);
                            styles.put(styles.size(), CellFormat.of(id, codes.get(id), from1904));
                        }
                    }
                }
            }
        }
    }

    private List<String> strings() throws IOException, InvalidFormatException, XMLStreamException {
        if (strings == null) {
            List<String> all = new ArrayList<>();
            for (PackagePart part : related(book, "/sharedStrings")) {
                try (XmlPart xml = new XmlPart(part)) {
                    while (xml.nextWithin(0)) {
                        progress.checkCancelled();
                        if (xml.is("si")) {
                            all.add(xml.richText());
                        }
                    }
                }
            }
            strings = all;
        }
        return strings;
    }

    @Override
    public List<SheetEntry> sheets() {
        return List.copyOf(sheets.keySet());
    }

    @Override
    public Layout scan(SheetEntry entry, Predicate<StoredCell> receiver) throws IOException {
        PackagePart sheet = requireNonNull(sheets.get(entry));
        Layout layout = new Layout(new ArrayList<>(), new BitSet());
        try (XmlPart xml = new XmlPart(sheet)) {
            CellAddress at = new CellAddress(-1, -1);
            while (xml.nextWithin(0)) {
                if (xml.is("c")) {
                    String address = xml.attribute("r");
                    at = address.isEmpty()
                            ? new CellAddress(at.getRow(), at.getColumn() + 1)
                            : new CellAddress(address);
                    StoredCell cell = cell(xml, at);
                    if (cell != null && !receiver.test(cell)) {
                        return layout;
                    }
                } else if (xml.is("row")) {
                    progress.checkCancelled();
                    at = new CellAddress(xml.attribute("r", at.getRow() + 2) - 1, -1);
                } else if (xml.is("mergeCell")) {
                    layout.merged().add(CellRangeAddress.valueOf(xml.attribute("ref")));
                }
            }
            for (PackagePart part : related(sheet, "/table")) {
                try (XmlPart table = new XmlPart(part)) {
                    if (table.nextWithin(0) && table.attribute("totalsRowCount", 0) > 0) {
                        CellRangeAddress range = CellRangeAddress.valueOf(table.attribute("ref"));
                        layout.totalsRows().set(range.getLastRow());
                    }
                }
            }
            return layout;
        } catch (XMLStreamException | InvalidFormatException e) {
            throw WorkbookFile.explain(e);
        }
    }

    private @Nullable StoredCell cell(XmlPart xml, CellAddress at)
            throws IOException, InvalidFormatException, XMLStreamException {
        String type = xml.attribute("t");
        CellFormat format = styles.getOrDefault(xml.attribute("s", 0), general);
        boolean formula = false;
        String value = null;
        for (int cell = xml.depth(); xml.nextWithin(cell); ) {
            if (xml.is("f")) {
                formula = true;
            } else if (xml.is("v")) {
                value = xml.text();
            } else if (xml.is("is")) {
                value = xml.richText();
                type = "inlineStr";
            }
        }
        // An empty value is an empty text only in a text cell. Elsewhere it stands for one not yet calculated.
        if (value == null || (value.isBlank() && !type.equals("str") && !type.equals("inlineStr"))) {
            return formula ? new StoredCell(at.getRow(), at.getColumn(), null, null) : null;
        }
        String text = switch (type) {
            case "s" -> strings().get(Integer.parseInt(value.strip()));
            case "b" -> String.valueOf(value.strip().matches("(?i)1|true"));
            case "d" -> format.readIso(value.strip());
            default -> value;
        };
        boolean number = type.isEmpty() || type.equals("n");
        return formula && text.isEmpty()
                ? null
                : new StoredCell(at.getRow(), at.getColumn(), text, number ? format : null);
    }

    @Override
    public void close() {
        book.getPackage().revert();
    }
}
