package forager.feature.pack;

/** What a model predicts: one of two classes, one of several, or a number. */
public enum TaskKind {
    BINARY,
    MULTICLASS,
    REGRESSION
}
