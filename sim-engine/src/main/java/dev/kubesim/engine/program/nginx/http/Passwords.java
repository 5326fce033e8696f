package dev.kubesim.engine.program.nginx.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.text.Texts;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Basic authentication, and the forms in which htpasswd and "openssl passwd" store a password. */
@SuppressWarnings("deprecation") // The formats are made of MD5 and SHA-1.
final class Passwords {
    private static final String ALPHABET = "./0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    private static final int ROUNDS = 1000;
    private static final int DES_LENGTH = 13;
    /** The order in which the digest's bytes are written, three at a time. */
    private static final int[][] TRIPLES = {{0, 6, 12}, {1, 7, 13}, {2, 8, 14}, {3, 9, 15}, {4, 10, 5}, {11}};

    private Passwords() {}

    /** The user and the password. */
    static Optional<List<String>> credentialsOf(HttpCall call) {
        String header = call.header("Authorization");
        String encoded = header.substring(header.indexOf(' ') + 1).strip();
        if (!Ascii.toLowerCase(header).startsWith("basic ")
                || !BaseEncoding.base64().canDecode(encoded)) {
            return Optional.empty();
        }
        return Optional.of(Splitter.on(':')
                        .limit(2)
                        .splitToList(new String(BaseEncoding.base64().decode(encoded), UTF_8)))
                .filter(parts -> parts.size() == 2 && !parts.get(0).isEmpty());
    }

    /** What is in no known form is simulated too: nothing fits it. */
    static boolean isSimulated(String stored) {
        return isMd5(stored)
                || !(stored.startsWith("$")
                        || stored.startsWith("{SSHA}")
                        || (stored.length() == DES_LENGTH
                                && CharMatcher.anyOf(ALPHABET).matchesAllOf(stored)));
    }

    static boolean fits(String password, String stored, Work work) {
        if (isMd5(stored)) {
            work.charge(ROUNDS * (500L + 20L * password.length()));
            List<String> parts = Splitter.on('$').splitToList(stored + "$");
            return parts.get(3).equals(md5Crypt(password.getBytes(UTF_8), "$" + parts.get(1) + "$", parts.get(2)));
        }
        String digest = BaseEncoding.base64()
                .encode(Hashing.sha1().hashString(password, UTF_8).asBytes());
        return stored.equals("{PLAIN}" + password) || stored.equals("{SHA}" + digest);
    }

    private static boolean isMd5(String stored) {
        return stored.startsWith("$apr1$") || stored.startsWith("$1$");
    }

    private static String md5Crypt(byte[] password, String magic, String saltText) {
        byte[] salt = Texts.truncate(saltText, 8, "").getBytes(UTF_8);
        byte[] mixed = md5().putBytes(password)
                .putBytes(salt)
                .putBytes(password)
                .hash()
                .asBytes();
        Hasher first = md5().putBytes(password).putString(magic, UTF_8).putBytes(salt);
        IntStream.range(0, password.length).forEach(index -> first.putByte(mixed[index % mixed.length]));
        for (int bits = password.length; bits > 0; bits >>= 1) {
            first.putByte((bits & 1) == 1 ? 0 : password[0]);
        }
        byte[] digest = first.hash().asBytes();
        for (int round = 0; round < ROUNDS; round++) {
            digest = md5().putBytes(round % 2 == 1 ? password : digest)
                    .putBytes(salt, 0, round % 3 == 0 ? 0 : salt.length)
                    .putBytes(password, 0, round % 7 == 0 ? 0 : password.length)
                    .putBytes(round % 2 == 1 ? digest : password)
                    .hash()
                    .asBytes();
        }
        return encode(digest);
    }

    private static String encode(byte[] digest) {
        StringBuilder text = new StringBuilder();
        for (int[] triple : TRIPLES) {
            int bits = 0;
            for (int index : triple) {
                bits = (bits << 8) | (digest[index] & 0xFF);
            }
            for (int digit = 0; digit <= triple.length; digit++) {
                text.append(ALPHABET.charAt((bits >> (6 * digit)) & 63));
            }
        }
        return text.toString();
    }

    private static Hasher md5() {
        return Hashing.md5().newHasher();
    }
}
