package dev.kubesim.service.roster;

import com.google.common.base.Strings;
import com.google.common.io.CharStreams;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.problem.Problem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.UnsupportedCharsetException;
import org.jspecify.annotations.Nullable;
import org.mozilla.universalchardet.ReaderFactory;
import org.mozilla.universalchardet.UniversalDetector;
import org.springframework.http.MediaType;

/**
 * A roster as it was uploaded.
 *
 * @param stated the charset that came with it
 */
record RosterFile(Bytes content, @Nullable Charset stated) {
    /** In which Excel saves "CSV" in most places. */
    private static final Charset EXCEL = Charset.forName("windows-1252");

    static RosterFile of(byte[] content, @Nullable MediaType type) {
        return new RosterFile(Bytes.copyOf(content), type == null ? null : type.getCharset());
    }

    Reading read(Columns.Choice choice) {
        return Reading.of(
                text(),
                choice,
                stated == null && !Strings.nullToEmpty(encoding()).startsWith("UTF"));
    }

    private String text() {
        try {
            return stated != null
                    ? new String(content.toArray(), stated)
                    : CharStreams.toString(ReaderFactory.createBufferedReader(content.toArray(), EXCEL));
        } catch (IOException | UnsupportedCharsetException unknown) {
            throw Problem.badRequest("roster: its encoding cannot be read; " + Remark.STATE_THE_ENCODING);
        }
    }

    /** For a preview to show. Null if it was neither stated nor recognised. */
    @Nullable
    String encoding() {
        try {
            return stated != null
                    ? stated.name()
                    : UniversalDetector.detectCharset(new ByteArrayInputStream(content.toArray()));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }
}
