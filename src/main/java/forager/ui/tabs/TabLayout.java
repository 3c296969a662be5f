package forager.ui.tabs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import forager.app.Settings;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The open tabs, from one launch to the next. */
public record TabLayout(List<Place> places) {
    public static final String PREFERENCE = "window/tabs";

    /** The first release kept one list for each connection, under this and its name. */
    private static final String FORMAT_1 = "tabs/";

    private static final Pattern LINE = Pattern.compile("([\\w.*+ -]|%\\p{XDigit}{2})++");

    /** @param title empty where the screen knows it without being opened */
    public record Place(TabKey key, String title, Set<Mark> marks) {}

    /** The names are stored. */
    public enum Mark {
        SELECTED,
        RIGHT,
        RENAMED
    }

    public static TabLayout of(Settings settings, String lastConnection) {
        return new TabLayout(settings.preference(PREFERENCE)
                .map(TabLayout::decode)
                .orElseGet(() -> ofFormat1(settings, lastConnection)));
    }

    /** A line for each tab: its marks, connection, title and words. */
    public String encode() {
        return places.stream()
                .map(place -> {
                    String marks = place.marks.stream().sorted().map(Mark::name).collect(joining("-"));
                    return Stream.concat(
                                    Stream.of(marks, place.key.connection(), place.title), place.key.words().stream())
                            .map(word -> URLEncoder.encode(word, UTF_8))
                            .collect(joining(" "));
                })
                .collect(joining("\n"));
    }

    private static List<Place> decode(String stored) {
        return stored.lines()
                .map(TabLayout::words)
                .filter(words -> words.size() > 3)
                .map(words -> new Place(
                        new TabKey(words.get(1), words.subList(3, words.size())),
                        words.get(2),
                        Stream.of(Mark.values())
                                .filter(mark -> words.get(0).contains(mark.name()))
                                .collect(Collectors.toSet())))
                .toList();
    }

    /** None for a line that is damaged. */
    private static List<String> words(String line) {
        return LINE.matcher(line).matches()
                ? Stream.of(line.split(" ", -1))
                        .map(word -> URLDecoder.decode(word, UTF_8))
                        .toList()
                : List.of();
    }

    private static List<Place> ofFormat1(Settings settings, String lastConnection) {
        List<Place> places = new ArrayList<>();
        new TreeMap<>(settings.preferences()).forEach((key, lines) -> {
            for (String line : key.startsWith(FORMAT_1) ? lines.lines().toList() : List.<String>of()) {
                String connection = key.substring(FORMAT_1.length());
                List<String> words = words(line.replaceFirst("^\\*", ""));
                if (!words.isEmpty()) {
                    boolean adding = words.equals(List.of("import")) || words.equals(List.of("load"));
                    boolean selected = line.startsWith("*") && connection.equals(lastConnection);
                    places.add(new Place(
                            new TabKey(connection, adding ? List.of("add-data") : words),
                            "",
                            selected ? Set.of(Mark.SELECTED) : Set.of()));
                }
            }
        });
        return places;
    }

    /** The tab that is in front on the left. */
    public Optional<Place> inFront() {
        return places.stream()
                .filter(place -> place.marks.contains(Mark.SELECTED) && !place.marks.contains(Mark.RIGHT))
                .findFirst();
    }

    public TabLayout withConnectionRenamed(String from, String to) {
        return new TabLayout(places.stream()
                .map(place -> place.key.connection().equals(from)
                        ? new Place(new TabKey(to, place.key.words()), place.title, place.marks)
                        : place)
                .toList());
    }
}
