package forager.feature.editor;

/**
 * A name that was probably meant.
 *
 * @param script the text that it corrects
 * @param corrected that text with the name put right
 */
public record Correction(String typed, String meant, String script, String corrected) {}
