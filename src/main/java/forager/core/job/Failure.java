package forager.core.job;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An error with a message for the user: what happened, then what to do. The technical detail stays in the cause. */
public class Failure extends RuntimeException {
    private final transient SecretValues secrets = new SecretValues();
    private final transient Deque<Map.Entry<String, String>> options = new ArrayDeque<>();

    public Failure(String message) {
        super(message);
    }

    public Failure(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    public static Failure from(Throwable thrown) {
        if (thrown instanceof Failure failure) {
            return failure;
        }
        if (thrown instanceof UncheckedIOException unchecked) {
            return from(requireNonNull(unchecked.getCause()));
        }
        if (thrown instanceof NoSuchFileException missing) {
            return new Failure("There is no file or folder " + missing.getFile() + ".", thrown);
        }
        if (thrown instanceof AccessDeniedException denied) {
            return new Failure("You have no permission to use " + denied.getFile() + ".", thrown);
        }
        if (thrown instanceof InvalidPathException path) {
            return new Failure("That is not a usable file name: " + path.getMessage(), thrown);
        }
        if (thrown instanceof FileAlreadyExistsException file) {
            return new Failure(file.getFile() + " is in the way: a folder is needed there.", thrown);
        }
        if (thrown instanceof NotDirectoryException file) {
            return new Failure(file.getFile() + " is not a folder.", thrown);
        }
        if (thrown instanceof IOException) {
            return new Failure("Could not read or write a file: " + thrown.getMessage(), thrown);
        }
        return new Failure("Forager met an error that it did not expect: " + thrown, thrown);
    }

    /** Keeps these out of the message and the details, where a warehouse may have quoted them. */
    void hide(SecretValues known) {
        secrets.addAll(known);
    }

    @Override
    public String getMessage() {
        return secrets.hide(requireNonNullElse(super.getMessage(), ""));
    }

    /** Names the command-line option that does what a phrase of the message advises. The window never shows it. Give them in the message's order. */
    public Failure withOption(String phrase, String option) {
        options.push(Map.entry(phrase, option));
        return this;
    }

    /** Takes over the options of a failure that the message quotes, and that is not its cause. */
    public Failure withOptionsOf(Failure quoted) {
        quoted.options.descendingIterator().forEachRemaining(options::push);
        return this;
    }

    /** The message, with each option after its phrase, also those of the failures that it quotes. */
    public String commandLineMessage() {
        StringBuilder message = new StringBuilder(getMessage());
        for (Throwable cause = this; cause instanceof Failure failure; cause = cause.getCause()) {
            int before = message.length();
            for (Map.Entry<String, String> option : failure.options) {
                int at = message.lastIndexOf(
                        option.getKey(), before - option.getKey().length());
                if (at >= 0) {
                    message.insert(at + option.getKey().length(), " (" + option.getValue() + ")");
                    before = at;
                }
            }
        }
        return secrets.hide(message.toString());
    }

    /** Whether this, or anything behind it, is of that kind. */
    public boolean isCausedBy(Class<? extends Throwable> kind) {
        return Stream.<Throwable>iterate(this, Objects::nonNull, Throwable::getCause)
                .anyMatch(kind::isInstance);
    }

    /** The classes and first stack frames of an error and its causes. Their messages may quote rows, and are left out. */
    public static String withoutMessages(Throwable error, int frames) {
        return Stream.iterate(error, Objects::nonNull, Throwable::getCause)
                .limit(10)
                .map(cause -> "\n  " + cause.getClass().getName()
                        + Stream.of(cause.getStackTrace())
                                .limit(frames)
                                .map(frame -> "\n    " + frame)
                                .collect(joining()))
                .collect(joining());
    }

    public String details() {
        StringWriter trace = new StringWriter();
        printStackTrace(new PrintWriter(trace));
        return secrets.hide(trace.toString());
    }
}
