package dev.kubesim.engine.program.sql;

/**
 * One token of a statement.
 *
 * @param text a word in lower case, or what quotes hold
 */
public record Token(Kind kind, String text, int start, int end) {
    /** UNCLOSED is a quote or a comment that runs to the end, and its text is the opening. */
    public enum Kind {
        WORD,
        QUOTED_NAME,
        STRING,
        NUMBER,
        VARIABLE,
        SYMBOL,
        UNCLOSED,
        END
    }

    /** Whether it is that keyword or symbol. */
    public boolean is(String wanted) {
        return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equals(wanted);
    }
}
