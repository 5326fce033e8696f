package dev.kubesim.engine.program.sqlnet;

/**
 * A part of a client's input.
 *
 * @param source the name of its file, or ""
 * @param line where it begins for MySQL, and where it ends for PostgreSQL
 * @param isVertical whether MySQL's \G ended it
 */
public record Piece(Kind kind, String text, String source, int line, boolean isVertical) {
    /** A COMMAND is for the client itself. */
    public enum Kind {
        STATEMENT,
        COMMAND,
        NEEDS_INPUT,
        END
    }

    static Piece of(Kind kind) {
        return new Piece(kind, "", "", 0, false);
    }
}
