package dev.kubesim.engine.program.nginx.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.text.Md5Crypt;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.Optional;

/** Basic authentication, and the forms in which htpasswd and "openssl passwd" store a password. */
@SuppressWarnings("deprecation") // One format is made of SHA-1.
final class Passwords {
    private static final int DES_LENGTH = 13;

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
                                && CharMatcher.anyOf(Md5Crypt.ALPHABET).matchesAllOf(stored)));
    }

    static boolean fits(String password, String stored, Work work) {
        if (isMd5(stored)) {

            List<String> parts = Splitter.on('$').splitToList(stored + "$");
            return Md5Crypt.entry(password, "$" + parts.get(1) + "$", parts.get(2), work)
                    .endsWith("$" + parts.get(3));
        }
        String digest = BaseEncoding.base64()
                .encode(Hashing.sha1().hashString(password, UTF_8).asBytes());
        return stored.equals("{PLAIN}" + password) || stored.equals("{SHA}" + digest);
    }

    private static boolean isMd5(String stored) {
        return stored.startsWith("$apr1$") || stored.startsWith("$1$");
    }
}
