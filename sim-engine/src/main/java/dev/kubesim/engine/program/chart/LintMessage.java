package dev.kubesim.engine.program.chart;

/** A finding of {@code helm lint}. */
public record LintMessage(Severity severity, String path, String text) {
    /** An error fails the chart, and so does a warning under {@code --strict}. */
    public enum Severity {
        INFO,
        WARNING,
        ERROR
    }

    static LintMessage error(String path, String text) {
        return new LintMessage(Severity.ERROR, path, text);
    }

    static LintMessage warning(String path, String text) {
        return new LintMessage(Severity.WARNING, path, text);
    }

    static LintMessage info(String path, String text) {
        return new LintMessage(Severity.INFO, path, text);
    }

    @Override
    public String toString() {
        return "[" + severity + "] " + path + ": " + text;
    }
}
