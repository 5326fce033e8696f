package dev.kubesim.engine.program.nginx.config;

import java.util.List;

/** Words, and what ended them on which line. */
record Statement(List<String> words, End end, int line) {
    enum End {
        SEMICOLON,
        OPENING,
        CLOSING,
        END_OF_FILE,
        /** The file ended within a statement. */
        CUT_SHORT,
        /** The one word says what is wrong. */
        MALFORMED
    }
}
