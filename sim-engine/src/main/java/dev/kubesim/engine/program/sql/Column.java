package dev.kubesim.engine.program.sql;

/** @param defaultText as it was written, or "" */
record Column(String name, Type type, boolean isRequired, String defaultText, Numbering numbering) {
    /** Whether rows are numbered in it. SERIAL is MySQL's AUTO_INCREMENT too. */
    enum Numbering {
        NONE,
        SERIAL,
        IDENTITY,
        ALWAYS
    }

    static Column of(String name, Type type) {
        return new Column(name, type, false, "", Numbering.NONE);
    }

    Column required() {
        return new Column(name, type, true, defaultText, numbering);
    }
}
