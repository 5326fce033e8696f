package dev.kubesim.engine.pki;

import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Timestamps;
import dev.kubesim.engine.text.Work;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.util.Locale;
import java.util.OptionalLong;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.BERTags;

/** The times in a certificate. The library's own conversions go through the host's calendar. */
public final class Moments {
    public static final long LAST_MILLIS = Timestamps.parse("9999-12-31T23:59:59Z");

    private static final DateTimeFormatter DIGITS = DateTimeFormatter.ofPattern("uuuuMMddHHmmss'Z'", Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT)
            .withZone(ZoneOffset.UTC);

    private static final DateTimeFormatter SHOWN = DateTimeFormatter.ofPattern(
                    "MMM ppd HH:mm:ss uuuu 'GMT'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private Moments() {}

    /** As OpenSSL prints one. */
    public static String shown(long millis) {
        return SHOWN.format(Instant.ofEpochMilli(millis));
    }

    /** With a year of two digits, from 1950 to 2049, or of four. */
    public static OptionalLong parse(String digits) {
        String century = digits.length() != "YYMMDDHHMMSSZ".length() ? "" : digits.charAt(0) < '5' ? "20" : "19";
        try {
            return digits.startsWith("+") || digits.startsWith("-")
                    ? OptionalLong.empty()
                    : OptionalLong.of(
                            DIGITS.parse(century + digits, Instant::from).toEpochMilli());
        } catch (DateTimeException other) {
            return OptionalLong.empty();
        }
    }

    /** Call it within {@link Der#read}. */
    static long read(ASN1Encodable time) {
        Bytes der = Der.asRead(time);
        return parse(der.slice(2, der.size()).text()).orElseThrow();
    }

    static ASN1Encodable write(long millis) {
        String digits = DIGITS.format(Instant.ofEpochMilli(Math.min(millis, LAST_MILLIS)));
        boolean isShort = digits.compareTo("1950") > 0 && digits.compareTo("2050") < 0;
        Bytes text = Bytes.utf8(isShort ? digits.substring(2) : digits);
        byte[] head = {(byte) (isShort ? BERTags.UTC_TIME : BERTags.GENERALIZED_TIME), (byte) text.size()};
        return Der.read(Bytes.copyOf(head).plus(text), Work.UNCOUNTED, time -> time);
    }
}
