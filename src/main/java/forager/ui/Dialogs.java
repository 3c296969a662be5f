package forager.ui;

import static java.util.Objects.requireNonNullElse;

import atlantafx.base.theme.Styles;
import forager.core.home.Secrets;
import forager.core.job.BadRequest;
import forager.core.job.Consent;
import forager.core.job.Failure;
import forager.present.export.Destination;
import forager.present.export.FileFormat;
import forager.ui.common.Controls;
import forager.ui.common.DialogService;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.DialogPane;
import javafx.scene.control.PasswordField;
import javafx.scene.layout.VBox;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/** Asks in dialogs over the main window. */
public class Dialogs implements DialogService {
    private final Stage owner;
    private final DialogWindows windows;

    public Dialogs(Stage owner) {
        this.owner = owner;
        this.windows = new DialogWindows(owner);
    }

    @Override
    public Consent consent() {
        return question -> {
            CompletableFuture<Boolean> agreed = new CompletableFuture<>();
            Platform.runLater(() -> confirmation("Replace it?", question, "Replace", agreed::complete));
            if (!agreed.join()) {
                throw new CancellationException();
            }
        };
    }

    @Override
    public void confirm(String heading, String text, String action, Runnable ifConfirmed) {
        confirmation(heading, text, action, agreed -> {
            if (agreed) {
                ifConfirmed.run();
            }
        });
    }

    private void confirmation(String heading, String text, String action, Consumer<Boolean> answer) {
        Dialog<ButtonType> dialog = question(heading, text, action);
        dialog.setOnHidden(event -> answer.accept(isAgreed(dialog)));
        dialog.show();
    }

    private static boolean isAgreed(Dialog<ButtonType> question) {
        return question.getResult() != null && question.getResult().getButtonData() == ButtonBar.ButtonData.YES;
    }

    private Dialog<ButtonType> question(String heading, String text, String action) {
        ButtonType yes = new ButtonType(action, ButtonBar.ButtonData.YES);
        Dialog<ButtonType> dialog = dialog(heading, Controls.paragraph(text), ButtonType.CANCEL, yes);
        // Enter must not destroy anything.
        ((Button) Controls.styled(dialog.getDialogPane().lookupButton(yes), Styles.DANGER)).setDefaultButton(false);
        return dialog;
    }

    @Override
    public String ask(Secrets.Wanted wanted) {
        CompletableFuture<Optional<String>> answer = new CompletableFuture<>();
        Platform.runLater(() -> {
            PasswordField field =
                    Controls.named("asked-secret", Controls.spoken(wanted.description(), new PasswordField()));
            String request = "Enter " + wanted.description() + ". It is remembered until Forager closes.";
            VBox content = new VBox(10, Controls.paragraph(request), field);
            Dialog<ButtonType> dialog = dialog("Sign in", content, ButtonType.CANCEL, ButtonType.OK);
            dialog.setOnHidden(event -> answer.complete(
                    ButtonType.OK.equals(dialog.getResult()) ? Optional.of(field.getText()) : Optional.empty()));
            dialog.show();
        });
        return answer.join().orElseThrow(CancellationException::new);
    }

    @Override
    public void showFailure(String heading, Failure failure) {
        Dialog<ButtonType> dialog = dialog(heading, Controls.paragraph(failure.getMessage()), ButtonType.CLOSE);
        dialog.getDialogPane().setExpandableContent(Controls.code(failure.details()));
        dialog.show();
    }

    @Override
    public Dialog<ButtonType> dialog(String heading, Node content, ButtonType... buttons) {
        Dialog<ButtonType> dialog = unmanaged(heading, content, buttons);
        windows.manage(dialog, /* isModal= */ true);
        return dialog;
    }

    @Override
    public Dialog<ButtonType> panel(String heading, Node content) {
        Dialog<ButtonType> dialog = unmanaged(heading, content, ButtonType.CLOSE);

        windows.manage(dialog, /* isModal= */ false);
        return dialog;
    }

    /** A system's chooser disables its owner too. */
    private @Nullable Window chooserOwner() {
        return DialogWindows.DISABLING_RESIZES && owner.isMaximized() ? null : owner;
    }

    private Dialog<ButtonType> unmanaged(String heading, Node content, ButtonType... buttons) {
        Dialog<ButtonType> dialog = new Dialog<>();
        dialog.initOwner(owner);
        dialog.setTitle("Forager");
        dialog.setHeaderText(heading);
        DialogPane pane = dialog.getDialogPane();
        pane.getStylesheets().add(Theme.STYLESHEET);
        pane.setContent(content);
        pane.getButtonTypes().setAll(buttons);
        pane.setPrefWidth(500);
        return dialog;
    }

    @Override
    public Optional<Path> fileToSave(String suggestedName, String... extensions) {
        FileChooser chooser = new FileChooser();
        for (String extension : extensions) {
            chooser.getExtensionFilters()
                    .add(new FileChooser.ExtensionFilter(extension.toUpperCase(Locale.ROOT), "*." + extension));
        }
        return save(chooser, suggestedName, List.of(extensions));
    }

    @Override
    public Optional<Destination> rowsToSave(String suggestedName) {
        List<FileFormat> formats = Stream.of(FileFormat.values())
                .filter(format -> format != FileFormat.MLTABLE)
                .toList();
        FileChooser chooser = new FileChooser();
        formats.forEach(format -> chooser.getExtensionFilters()
                .add(new FileChooser.ExtensionFilter(format.title(), "*." + format.extension())));
        List<String> extensions = formats.stream().map(FileFormat::extension).toList();
        Optional<Path> file = save(chooser, suggestedName, extensions);
        try {
            return file.map(chosen -> Destination.file(chosen, formats.get(chosenFilter(chooser))));
        } catch (BadRequest e) {
            showFailure("Nothing was saved", e);
            return Optional.empty();
        }
    }

    /** @param extensions one for each of the chooser's filters */
    private Optional<Path> save(FileChooser chooser, String suggestedName, List<String> extensions) {
        chooser.setInitialFileName(suggestedName + "." + extensions.get(0));
        File file = chooser.showSaveDialog(chooserOwner());
        if (file == null || file.getName().contains(".")) {
            return Optional.ofNullable(file).map(File::toPath);
        }
        return extended(file.toPath(), extensions.get(chosenFilter(chooser)));
    }

    private static int chosenFilter(FileChooser chooser) {
        return Math.max(0, chooser.getExtensionFilters().indexOf(chooser.getSelectedExtensionFilter()));
    }

    /** GTK's chooser adds no extension, so it has not asked about replacing the file that has one. */
    private Optional<Path> extended(Path bare, String extension) {
        Path file = Path.of(bare + "." + extension);
        if (!Files.exists(file)) {
            return Optional.of(file);
        }
        Dialog<ButtonType> question = question("Replace it?", file + " is there already.", "Replace");
        question.showAndWait();
        return isAgreed(question) ? Optional.of(file) : Optional.empty();
    }

    @Override
    public Optional<Path> folder(String title) {
        DirectoryChooser chooser = new DirectoryChooser();
        chooser.setTitle(title);
        return Optional.ofNullable(chooser.showDialog(chooserOwner())).map(File::toPath);
    }

    @Override
    public List<Path> files(String title) {
        FileChooser chooser = new FileChooser();
        chooser.setTitle(title);
        return requireNonNullElse(chooser.showOpenMultipleDialog(chooserOwner()), List.<File>of()).stream()
                .map(File::toPath)
                .toList();
    }
}
