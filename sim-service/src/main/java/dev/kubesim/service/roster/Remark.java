package dev.kubesim.service.roster;

/**
 * Why a line of a roster gives no student.
 *
 * @param line from 1, or 0 for the roster as a whole
 */
record Remark(long line, String message) {
    static final String STATE_THE_ENCODING =
            "choose its encoding, or state it as in \"Content-Type: text/csv; charset=windows-1251\"";

    String describe() {
        return line == 0 ? message : "line " + line + ": " + message;
    }
}
