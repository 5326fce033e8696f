package dev.kubesim.engine.text;

import java.nio.charset.StandardCharsets;

/** Reads a text file as editors and shells save it. */
public final class SavedText {
    private SavedText() {}

    /** UTF-8, or UTF-16 where a byte order mark says so. The mark is dropped and CRLF becomes LF. */
    public static String decode(Bytes file) {
        int mark = file.size() < 2 ? 0 : (file.at(0) << 8) | file.at(1);
        String text =
                mark == 0xfffe || mark == 0xfeff ? new String(file.toArray(), StandardCharsets.UTF_16) : file.text();
        return (text.startsWith("\ufeff") ? text.substring(1) : text).replace("\r\n", "\n");
    }
}
