package forager.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import forager.engine.Origin;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The options that the user gave for some files, by the names of the {@link ReadOption}s. The rest are detected. */
public record ReadOptions(Map<String, String> given) {
    public static final ReadOptions DEFAULT = new ReadOptions(Map.of());

    /** @param typed empty to have it detected */
    public ReadOptions with(ReadOption option, String typed) {
        Map<String, String> changed = new TreeMap<>(given);
        changed.put(option.toString(), option.normalized(typed));
        changed.values().remove("");
        return new ReadOptions(changed);
    }

    /** Empty if it is not given. */
    public String get(ReadOption option) {
        return given.getOrDefault(option.toString(), "");
    }

    public boolean has(ReadOption option) {
        return !get(option).isEmpty();
    }

    /** The same bytes read another way have another origin. */
    public Origin origin() {
        return new Origin(new TreeMap<>(given));
    }

    /** By latin-1, people mean what Windows writes, which adds the euro sign and curly quotes. */
    Charset charset() {
        return switch (get(ReadOption.ENCODING)) {
            case "" -> UTF_8;
            case "utf-16" -> StandardCharsets.UTF_16LE;
            case "latin-1" -> Charset.forName("windows-1252");
            default -> Charset.forName(get(ReadOption.ENCODING));
        };
    }

    /** Only if it is given. */
    DecimalMark decimalMark() {
        return get(ReadOption.DECIMAL).equals("comma") ? DecimalMark.COMMA : DecimalMark.POINT;
    }

    /** 0 if the file has no header, or if it is to be detected. */
    long firstHeaderLine() {
        return Long.parseLong("0" + get(ReadOption.HEADER_LINE).replaceFirst("-.*", ""));
    }

    long lastHeaderLine() {
        return Long.parseLong("0" + get(ReadOption.HEADER_LINE).replaceFirst(".*-", ""));
    }

    long lastLine() {
        return has(ReadOption.LAST_LINE) ? Long.parseLong(get(ReadOption.LAST_LINE)) : Long.MAX_VALUE;
    }

    List<String> missingWords() {
        return ReadOption.words(get(ReadOption.MISSING));
    }
}
