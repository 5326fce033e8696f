package dev.kubesim.engine.program.sprig;

import com.google.common.base.CharMatcher;
import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.RawText;
import java.util.Base64;
import java.util.function.Function;
import java.util.function.Supplier;

/** Sprig's checksums, base 64 and base 32. What cannot be decoded gives the error as its result. */
final class EncodingFunctions {
    private static final int NANOS_PER_CHARACTER = 12;
    private static final String BASE_32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
    private static final CharMatcher BASE_64 =
            CharMatcher.anyOf(BASE_32 + "abcdefghijklmnopqrstuvwxyz0189+/").precomputed();
    private static final CharMatcher LINE_BREAK = CharMatcher.anyOf("\r\n");

    private EncodingFunctions() {}

    // Sprig has SHA-1.
    @SuppressWarnings("deprecation")
    static void addTo(FunctionTable table) {
        addOfBytes(table, "sha1sum", bytes -> Hashing.sha1().hashBytes(bytes).toString());
        addOfBytes(
                table, "sha256sum", bytes -> Hashing.sha256().hashBytes(bytes).toString());
        addOfBytes(
                table, "sha512sum", bytes -> Hashing.sha512().hashBytes(bytes).toString());
        addOfBytes(
                table,
                "adler32sum",
                bytes -> Long.toString(Hashing.adler32().hashBytes(bytes).padToLong()));
        addOfBytes(table, "b64enc", Base64.getEncoder()::encodeToString);
        addOfBytes(table, "b32enc", BaseEncoding.base32()::encode);
        table.add("b64dec", "string", NANOS_PER_CHARACTER, call -> orItsError(() -> decodeBase64(call.string(0))));
        table.add("b32dec", "string", NANOS_PER_CHARACTER, call -> orItsError(() -> decodeBase32(call.string(0))));
    }

    private static void addOfBytes(FunctionTable table, String name, Function<byte[], String> function) {
        table.add(name, "string", NANOS_PER_CHARACTER, call -> {
            call.budget().charge(500);
            return function.apply(RawText.encode(call.string(0)));
        });
    }

    private static String orItsError(Supplier<byte[]> decoding) {
        try {
            return RawText.decode(decoding.get());
        } catch (BadInputException e) {
            return String.valueOf(e.getMessage());
        }
    }

    static byte[] decodeBase64(String text) {
        String joined = LINE_BREAK.removeFrom(text);
        int end = BASE_64.negate().indexIn(joined);
        int digits = end < 0 ? joined.length() : end;
        int padded = digits + Math.floorMod(-digits, 4);
        if (end < 0 && digits != padded) {
            throw illegal("base64", text, digits - digits % 4);
        } else if (end >= 0 && (joined.charAt(end) != '=' || digits % 4 < 2)) {
            throw illegal("base64", text, end);
        } else if (joined.length() != padded || (end >= 0 && !joined.endsWith("="))) {
            throw illegal("base64", text, joined.length() == padded ? end : Math.min(padded, joined.length()));
        }
        return Base64.getDecoder().decode(joined);
    }

    private static byte[] decodeBase32(String text) {
        String joined = LINE_BREAK.removeFrom(text);
        int foreign = CharMatcher.noneOf(BASE_32 + "=").indexIn(joined);
        if (foreign >= 0 || joined.length() % 8 != 0 || !BaseEncoding.base32().canDecode(joined)) {
            throw illegal("base32", joined, foreign >= 0 ? foreign : Math.max(0, joined.length() - 1) / 8 * 8);
        }
        return BaseEncoding.base32().decode(joined);
    }

    /** @param position among the characters that are no line breaks */
    private static BadInputException illegal(String encoding, String text, int position) {
        int offset = 0;
        for (int left = position;
                offset < text.length() && (left > 0 || LINE_BREAK.matches(text.charAt(offset)));
                offset++) {
            left -= LINE_BREAK.matches(text.charAt(offset)) ? 0 : 1;
        }
        return new BadInputException("illegal " + encoding + " data at input byte " + offset);
    }
}
