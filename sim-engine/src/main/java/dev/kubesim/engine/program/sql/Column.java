package dev.kubesim.engine.program.sql;

/** @param defaultText as it was written, or "". A numbered column may have its sequence's name here. */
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

    Column withDefault(String text) {
        return new Column(name, type, isRequired, text, numbering);
    }

    Column required() {
        return new Column(name, type, true, defaultText, numbering);
    }
}
