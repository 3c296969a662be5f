package forager.ui.common;

/** A view that puts off work while another tab is in front. */
public interface Resting {
    void setInFront(boolean inFront);
}
