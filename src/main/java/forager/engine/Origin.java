package forager.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import forager.core.home.Digests;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What rows were made from: the inputs and settings that decide them, by name. It is recorded on users' tables, so the names and
 * values are part of a stored format. A setting at its default is left out, so that adding a setting changes no earlier origin.
 */
public record Origin(SortedMap<String, String> fields) {
    public static final Origin UNKNOWN = new Origin(Collections.emptySortedMap());

    /** An empty value adds nothing. */
    public Origin with(String name, String value) {
        if (value.isEmpty()) {
            return this;
        }
        SortedMap<String, String> more = new TreeMap<>(fields);
        more.put(name, value);
        return new Origin(more);
    }

    public String get(String name) {
        return fields.getOrDefault(name, "");
    }

    public boolean isKnown() {
        return !fields.isEmpty();
    }

    /** As a URL's query, whose few ASCII characters Hive gives back as they were written. */
    public String encode() {
        return fields.entrySet().stream()
                .map(field ->
                        URLEncoder.encode(field.getKey(), UTF_8) + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                .collect(joining("&"));
    }

    /** @throws IllegalArgumentException if a percent code is broken */
    public static Origin decode(String encoded) {
        Origin origin = UNKNOWN;
        for (String field : encoded.split("&", -1)) {
            String[] pair = field.split("=", 2);
            if (pair.length == 2) {
                origin = origin.with(URLDecoder.decode(pair[0], UTF_8), URLDecoder.decode(pair[1], UTF_8));
            }
        }
        return origin;
    }

    /** A digest of all the fields, which could be too long for a table's property. */
    public String digest() {
        return Digests.of(encode()).substring(0, 32);
    }
}
