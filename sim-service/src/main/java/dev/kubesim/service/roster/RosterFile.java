package dev.kubesim.service.roster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.problem.Problem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.mozilla.universalchardet.Constants;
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

    /** Each pair differs in little but capitals, which the detector does not weigh. Excel writes the second. */
    private static final Map<String, String> WINDOWS_TWINS = Map.of(
            Constants.CHARSET_MACCYRILLIC, "windows-1251",
            Constants.CHARSET_ISO_8859_7, "windows-1253");

    /** A word with no ASCII letter. A file without one is in the Latin alphabet, whatever a few accents resemble. */
    private static final Pattern OTHER_ALPHABET =
            Pattern.compile("(?<![A-Za-z\\x80-\\xff])[\\x80-\\xff]{3,}+(?![A-Za-z])");

    static RosterFile of(byte[] content, @Nullable MediaType type) {
        return new RosterFile(Bytes.copyOf(content), type == null ? null : type.getCharset());
    }

    Reading read(Columns.Choice choice) {
        Charset charset = charset();
        return Reading.of(
                new String(content.toArray(), charset),
                choice,
                stated == null && !charset.name().startsWith("UTF"));
    }

    /** For a preview to show. Null if it was neither stated nor recognised. */
    @Nullable
    String encoding() {
        return stated == null && detected() == null ? null : charset().name();
    }

    private Charset charset() {
        if (stated != null) {
            return stated;
        }
        String found = detected();
        if (found == null
                || !(found.startsWith("UTF")
                        || OTHER_ALPHABET
                                .matcher(new String(content.toArray(), ISO_8859_1))
                                .find())) {
            return EXCEL;
        } else if (!Charset.isSupported(found)) {
            throw Problem.badRequest("roster: its encoding cannot be read; " + Remark.STATE_THE_ENCODING);
        }
        return Charset.forName(WINDOWS_TWINS.getOrDefault(found, found));
    }

    private @Nullable String detected() {
        try {
            return UniversalDetector.detectCharset(new ByteArrayInputStream(content.toArray()));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }
}
