package dev.kubesim.engine.program.sql;

import com.google.common.base.Splitter;
import java.util.List;

/**
 * The type of a column or an expression. A value of any type is text, in the form in which it is printed.
 *
 * @param name as the dialect shows it
 * @param size the bits of an integer, the precision of a decimal, or the length of text; 0 for no limit
 * @param scale the decimals of a decimal, or how many members an ENUM has
 */
record Type(Kind kind, String name, int size, int scale) {
    /** UNKNOWN is a literal in quotes or a null, which takes the type of what it meets. */
    enum Kind {
        INTEGER,
        DECIMAL,
        FLOAT,
        TEXT,
        BOOLEAN,
        DATE,
        TIMESTAMP,
        UNKNOWN
    }

    static final Type INTEGER = new Type(Kind.INTEGER, "integer", 32, 0);
    static final Type BIGINT = new Type(Kind.INTEGER, "bigint", 64, 0);
    static final Type NUMERIC = new Type(Kind.DECIMAL, "numeric", 0, 0);
    static final Type DOUBLE = new Type(Kind.FLOAT, "double precision", 0, 0);
    static final Type TEXT = new Type(Kind.TEXT, "text", 0, 0);
    static final Type BOOLEAN = new Type(Kind.BOOLEAN, "boolean", 0, 0);
    static final Type DATE = new Type(Kind.DATE, "date", 0, 0);
    static final Type TIMESTAMP = new Type(Kind.TIMESTAMP, "timestamp without time zone", 0, 0);
    static final Type ZONED = new Type(Kind.TIMESTAMP, "timestamp with time zone", 0, 0);
    static final Type UNKNOWN = new Type(Kind.UNKNOWN, "unknown", 0, 0);

    boolean isNumber() {
        return kind == Kind.INTEGER || kind == Kind.DECIMAL || kind == Kind.FLOAT;
    }

    boolean isEnum() {
        return kind == Kind.TEXT && scale > 0;
    }

    /** Of an ENUM, whose name lists them. None has a quote in it. */
    List<String> members() {
        return Splitter.on("','").splitToList(name.substring("enum('".length(), name.length() - "')".length()));
    }

    boolean isTime() {
        return kind == Kind.DATE || kind == Kind.TIMESTAMP;
    }

    boolean isText() {
        return kind == Kind.TEXT || kind == Kind.UNKNOWN;
    }

    /** Whether PostgreSQL compares the two, and assigns one to the other, without a cast. */
    boolean goesWith(Type other) {
        return kind == other.kind
                || (isNumber() && other.isNumber())
                || (isTime() && other.isTime())
                || kind == Kind.UNKNOWN
                || other.kind == Kind.UNKNOWN;
    }

    /** Without its length or precision. */
    Type unbounded() {
        return new Type(kind, name.replaceFirst("\\(.*\\)", ""), kind == Kind.INTEGER ? size : 0, 0);
    }

    Type named(String newName) {
        return new Type(kind, newName, size, scale);
    }
}
