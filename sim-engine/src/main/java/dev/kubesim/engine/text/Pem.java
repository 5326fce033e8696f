package dev.kubesim.engine.text;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.io.BaseEncoding;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/**
 * One block of a PEM file, as Go's encoding/pem reads it. The content is not looked into.
 *
 * <p>Bouncy Castle 1.82's reader does not fit a lab: it asks for a system property of the host at every block, and takes
 * an END line with text after it, which Go refuses.
 */
public record Pem(String type, Bytes content) {
    public static final String CERTIFICATE = "CERTIFICATE";

    private static final String BEGIN = "-----BEGIN ";
    private static final String END = "-----END ";
    private static final String DASHES = "-----";
    private static final int LINE_LENGTH = 64;
    private static final CharMatcher BLANK = CharMatcher.anyOf(" \t\r");

    /** The well-formed blocks, in order. Whatever stands around them is passed over, and so is a damaged block. */
    public static List<Pem> blocks(String text, Work work) {
        work.charge(30L * text.length());
        List<Pem> blocks = new ArrayList<>();
        String type = null;
        StringBuilder encoded = new StringBuilder();
        for (String untrimmed : Splitter.on('\n').split(text)) {
            work.charge(100);
            String line = BLANK.trimTrailingFrom(untrimmed);
            if (line.startsWith(BEGIN)) {
                type = line.endsWith(DASHES) ? line.substring(BEGIN.length(), line.length() - DASHES.length()) : null;
                encoded.setLength(0);
            } else if (type != null && line.startsWith(END)) {
                if (line.equals(END + type + DASHES) && isBase64(encoded.toString())) {
                    blocks.add(new Pem(type, Bytes.copyOf(Base64.getDecoder().decode(encoded.toString()))));
                }
                type = null;
            } else if (type != null && !(encoded.isEmpty() && line.contains(":"))) {
                // Lines with a colon before the content are headers, such as an encrypted key's Proc-Type.
                encoded.append(BLANK.removeFrom(line));
            }
        }
        return blocks;
    }

    public String text() {
        String lines = BaseEncoding.base64().withSeparator("\n", LINE_LENGTH).encode(content.toArray());
        return BEGIN + type + DASHES + "\n" + lines + "\n" + END + type + DASHES + "\n";
    }

    private static boolean isBase64(String text) {
        return text.length() % 4 == 0
                && !text.endsWith("===")
                && BaseEncoding.base64().canDecode(text);
    }
}
