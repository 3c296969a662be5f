package forager.core.job;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The secrets that a job has met. A server's log and errors quote them in any setting, so they are found by value: in any
 * letter case, and also where a quotation is cut short.
 */
public final class SecretValues {
    public static final String HIDDEN = "(secret not saved)";

    /** A longer secret is kept as pieces of this length, so that the time to search does not grow with the secrets. */
    private static final int PIECE = 16;

    /** A shorter piece counts only as a word of its own. */
    private static final int DISTINCT = 4;

    /** So does a shorter piece that has only letters, since other words may contain it. */
    private static final int DISTINCT_WORD = 8;

    /** Where a lexer would cut a value that was put into a script as text. */
    private static final Pattern CUTS = Pattern.compile("[;\\r\\n'\"`\\\\}]|--|/\\*|\\$\\{");

    private static final Pattern WORD = Pattern.compile("\\w++");
    private static final Pattern QUOTED_WORD = Pattern.compile("(?<=['\"])\\w++(?=['\"])");
    private static final Pattern ELLIPSIS = Pattern.compile("\\.{3,}+|…");

    private final NavigableSet<String> pieces = new TreeSet<>();
    private final NavigableSet<String> reversedPieces = new TreeSet<>();
    private final Set<Integer> lengths = new TreeSet<>();

    /** The pieces that count inside other words too. */
    private final Set<String> distinctPieces = new HashSet<>();

    /** A parser that meets a secret outside quotes names one of its words. */
    private final Set<String> words = new TreeSet<>();

    public void add(String secret) {
        add(secret, false);
    }

    /** A value that is declared secure is hidden inside other words too, however short it is. */
    public void addSecure(String secret) {
        add(secret, true);
    }

    private synchronized void add(String secret, boolean secure) {
        for (String unknown : secret.split(Pattern.quote(HIDDEN), -1)) {
            String value = lowerCase(unknown);
            addPieces(value, secure);
            addPieces(value.replace("''", "'").replace("\\", ""), secure);
            CUTS.splitAsStream(value)
                    .forEach(part -> addPieces(part, secure && part.strip().length() >= DISTINCT));
            WORD.matcher(value).results().map(MatchResult::group).forEach(words::add);
        }
    }

    private void addPieces(String text, boolean distinct) {
        String value = text.strip();
        int length = Math.min(PIECE, value.length());
        int shortest = value.chars().allMatch(Character::isLetter) ? DISTINCT_WORD : DISTINCT;
        for (int from = 0; from < value.length(); from += PIECE) {
            int start = Math.min(from, value.length() - length);
            String piece = value.substring(start, start + length);
            addPiece(piece);
            if (distinct || length >= shortest) {
                distinctPieces.add(piece);
            }
        }
    }

    private void addPiece(String piece) {
        pieces.add(piece);
        reversedPieces.add(reversed(piece));
        lengths.add(piece.length());
    }

    public void addAll(SecretValues other) {
        List<String> otherPieces;
        List<String> otherDistinct;
        List<String> otherWords;
        synchronized (other) {
            otherPieces = List.copyOf(other.pieces);
            otherDistinct = List.copyOf(other.distinctPieces);
            otherWords = List.copyOf(other.words);
        }
        synchronized (this) {
            otherPieces.forEach(this::addPiece);
            distinctPieces.addAll(otherDistinct);
            words.addAll(otherWords);
        }
    }

    public String hide(String text) {
        return replace(text, find(text), () -> HIDDEN);
    }

    /** Replaces each stretch of marked characters. */
    public static String replace(String text, BitSet marked, Supplier<String> replacement) {
        StringBuilder result = new StringBuilder();
        int end = 0;
        for (int start = marked.nextSetBit(0); start >= 0; start = marked.nextSetBit(end)) {
            result.append(text, end, start).append(replacement.get());
            end = marked.nextClearBit(start);
        }
        return end == 0 ? text : result.append(text, end, text.length()).toString();
    }

    /** The characters that belong to a secret. */
    public synchronized BitSet find(String original) {
        BitSet found = new BitSet();
        if (pieces.isEmpty()) {
            return found;
        }
        String text = lowerCase(original);
        for (int length : lengths) {
            for (int at = 0; at + length <= text.length(); at++) {
                String piece = text.substring(at, at + length);
                boolean inWord = isInWord(text, at - 1) || isInWord(text, at + length);
                if ((inWord ? distinctPieces : pieces).contains(piece)) {
                    found.set(at, at + length);
                }
            }
        }
        QUOTED_WORD
                .matcher(text)
                .results()
                .filter(word -> words.contains(word.group()))
                .forEach(word -> found.set(word.start(), word.end()));
        ELLIPSIS.matcher(text).results().forEach(cut -> findBeside(cut, text, found));
        for (int at = text.indexOf(HIDDEN); at >= 0; at = text.indexOf(HIDDEN, at + 1)) {
            found.clear(at, at + HIDDEN.length());
        }
        return found;
    }

    /** The start of a piece before an ellipsis, and the end of one after it. */
    private void findBeside(MatchResult cut, String text, BitSet found) {
        for (int length = 1; length < PIECE; length++) {
            int start = cut.start() - length;
            if (start >= 0
                    && (length >= DISTINCT || !isLetterOrDigit(text, start - 1) || found.get(start - 1))
                    && anyStartsWith(pieces, text.substring(start, cut.start()))) {
                found.set(start, cut.start());
            }
            int end = cut.end() + length;
            if (end <= text.length()
                    && (length >= DISTINCT || !isLetterOrDigit(text, end) || found.get(end))
                    && anyStartsWith(reversedPieces, reversed(text.substring(cut.end(), end)))) {
                found.set(cut.end(), end);
            }
        }
    }

    private static boolean anyStartsWith(NavigableSet<String> texts, String start) {
        String next = texts.ceiling(start);
        return next != null && next.startsWith(start);
    }

    private static boolean isInWord(String text, int at) {
        return isLetterOrDigit(text, at) || text.startsWith("_", at);
    }

    private static boolean isLetterOrDigit(String text, int at) {
        return at >= 0 && at < text.length() && Character.isLetterOrDigit(text.charAt(at));
    }

    private static String reversed(String text) {
        return new StringBuilder(text).reverse().toString();
    }

    /** Keeps the length, which {@link String#toLowerCase} does not. */
    private static String lowerCase(String text) {
        char[] characters = text.toCharArray();
        for (int i = 0; i < characters.length; i++) {
            characters[i] = Character.toLowerCase(characters[i]);
        }
        return new String(characters);
    }
}
