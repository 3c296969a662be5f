package forager.ui.common;

import forager.core.home.Secrets;
import forager.core.job.Consent;
import forager.core.job.Failure;
import forager.present.export.Destination;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;

/** What the window asks of the user. */
public interface DialogService extends Secrets.Prompt {
    /** For jobs: it blocks the calling thread until the user answers. */
    Consent consent();

    void confirm(String heading, String text, String action, Runnable ifConfirmed);

    void showFailure(String heading, Failure failure);

    /** A dialog over the window, not yet shown. */
    Dialog<ButtonType> dialog(String heading, Node content, ButtonType... buttons);

    /** The same, to stay open while the window is used. */
    default Dialog<ButtonType> panel(String heading, Node content) {
        return dialog(heading, content, ButtonType.CLOSE);
    }

    /** @param extensions without the dot; the first is the default */
    Optional<Path> fileToSave(String suggestedName, String... extensions);

    /** A file for rows, in the format that the user picks. */
    Optional<Destination> rowsToSave(String suggestedName);

    Optional<Path> folder(String title);

    List<Path> files(String title);

    default Optional<Path> file(String title) {
        return files(title).stream().findFirst();
    }
}
