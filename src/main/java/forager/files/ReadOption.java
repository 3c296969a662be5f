package forager.files;

import forager.core.job.BadRequest;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A setting for reading files that cannot always be detected. The names are stored, in journals and on tables. */
public enum ReadOption {
    SHEET,
    ENCODING,
    SEPARATOR,
    QUOTE,
    HEADER_LINE,
    LAST_LINE,
    DECIMAL,
    DATE_ORDER,
    YEARS_FROM,
    MISSING,
    IGNORE_OFFSETS,
    NO_FILL,
    TRIM,
    ALL_TEXT,
    SET_ASIDE;

    /** As on the command line, without the dashes in front. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The one spelling of what the user typed; empty for the default. */
    String normalized(String typed) {
        String word = typed.strip().toLowerCase(Locale.ROOT);
        return switch (this) {
            case SHEET -> typed;
            case ENCODING -> encoding(word);
            case SEPARATOR ->
                matching(
                        word.matches("tab|\\\\t") ? "\t" : typed,
                        "[\\x01-\\x7e&&[^\"\r\n]]",
                        "The separator must be one character, such as ; or the word tab.");
            case QUOTE -> matching(word, "double|backslash|none", "The quoting must be double, backslash or none.");
            case HEADER_LINE -> headerLines(word.replace(" ", "").replace('–', '-'));
            case LAST_LINE -> matching(word, "[1-9]\\d{0,14}", "The last line must be a line's number.");
            case DECIMAL -> {
                String mark = word.replace(".", "point").replace(",", "comma");
                yield matching(mark, "point|comma", "The decimal mark must be point or comma.");
            }
            case DATE_ORDER -> {
                String advice = "The date order must be day-first, month-first or year-first.";
                yield word.equals("auto") ? "" : matching(word, "(day|month|year)-first", advice);
            }
            case YEARS_FROM ->
                matching(word, "[12]\\d{3}", "Years of two digits must start from a year of four, such as 1930.");
            // The comma at the end tells "no words" from "the usual words".
            case MISSING -> typed.isEmpty() ? "" : String.join(",", words(typed)) + ",";
            case IGNORE_OFFSETS, NO_FILL, TRIM, ALL_TEXT, SET_ASIDE -> word.equals("true") ? word : "";
        };
    }

    static List<String> words(String typed) {
        return Stream.of(typed.split(",", -1))
                .map(String::strip)
                .filter(word -> !word.isEmpty())
                .toList();
    }

    private static String matching(String typed, String pattern, String otherwise) {
        if (!typed.isEmpty() && !typed.matches(pattern)) {
            throw new BadRequest(otherwise);
        }
        return typed;
    }

    private static String headerLines(String typed) {
        String advice = "The header line must be a number up to 999, a range such as 2-3, or 0 if there is no header.";
        String[] ends =
                matching(typed, "0|[1-9]\\d{0,2}(-[1-9]\\d{0,2})?", advice).split("-", -1);
        if (ends.length > 1 && Integer.parseInt(ends[0]) > Integer.parseInt(ends[1])) {
            throw new BadRequest(advice);
        }
        return typed;
    }

    private static String encoding(String name) {
        try {
            return switch (name.replaceAll("[-_ ]", "")) {
                case "", "utf8" -> "";
                case "utf16", "utf16le" -> "utf-16";
                case "latin1", "windows1252", "cp1252" -> "latin-1";
                default -> Charset.forName(name).name().toLowerCase(Locale.ROOT);
            };
        } catch (IllegalArgumentException unknown) {
            throw new BadRequest("There is no encoding " + name
                    + ". Name one that Java knows, such as utf-8, latin-1, windows-1250 or shift_jis.");
        }
    }
}
