package forager.files;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.util.XMLHelper;

/** Streams one XML part of a workbook. Namespaces are ignored, since strict OOXML has its own. */
final class XmlPart implements Closeable {
    private static final Pattern ESCAPED = Pattern.compile("_x(\\p{XDigit}{4})_");

    private final InputStream in;
    private final XMLStreamReader xml;
    private int depth;

    XmlPart(PackagePart part) throws IOException, XMLStreamException {
        in = part.getInputStream();
        // POI's factory reads no DTD and no external entity.
        xml = XMLHelper.newXMLInputFactory().createXMLStreamReader(in);
    }

    int depth() {
        return depth;
    }

    /** Moves to the next element inside the one that is open at that depth, where 0 is the document. */
    boolean nextWithin(int parent) throws XMLStreamException {
        while (depth >= parent && xml.hasNext()) {
            int event = xml.next();
            if (event == XMLStreamReader.START_ELEMENT) {
                depth++;
                return true;
            }
            if (event == XMLStreamReader.END_ELEMENT) {
                depth--;
            }
        }
        return false;
    }

    boolean is(String name) {
        return xml.getLocalName().equals(name);
    }

    /** Empty if there is none. */
    String attribute(String name) {
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            if (xml.getAttributeLocalName(i).equals(name)) {
                return xml.getAttributeValue(i);
            }
        }
        return "";
    }

    int attribute(String name, int otherwise) {
        String text = attribute(name).strip();
        return text.isEmpty() ? otherwise : Integer.parseInt(text);
    }

    String text() throws XMLStreamException {
        depth--;
        String text = xml.getElementText();
        if (!text.contains("_x")) {
            return text;
        }
        return ESCAPED.matcher(text)
                .replaceAll(code -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
    }

    /** The text of a string's runs, without their phonetic guides. */
    String richText() throws XMLStreamException {
        StringBuilder text = new StringBuilder();
        boolean phonetic = false;
        for (int string = depth; nextWithin(string); ) {
            if (depth == string + 1) {
                phonetic = is("rPh");
            }
            if (is("t") && !phonetic) {
                text.append(text());
            }
        }
        return text.toString();
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
