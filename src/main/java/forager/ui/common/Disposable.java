package forager.ui.common;

/** A tab's content that stops reading when the tab is closed. */
public interface Disposable {
    void dispose();
}
