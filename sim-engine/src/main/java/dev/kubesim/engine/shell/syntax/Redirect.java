package dev.kubesim.engine.shell.syntax;

/** One redirection. */
public record Redirect(int descriptor, Type type, Target target) {
    public enum Type {
        READ,
        READ_WRITE,
        WRITE,
        OVERWRITE,
        APPEND,
        WRITE_BOTH,
        APPEND_BOTH,
        DUPLICATE,
        HERE_DOCUMENT,
        HERE_STRING
    }

    /** A here-document's text comes after the rest of its line, so the parser fills it in later. */
    public static final class Target {
        Word word = Word.EMPTY;

        public Word word() {
            return word;
        }
    }
}
