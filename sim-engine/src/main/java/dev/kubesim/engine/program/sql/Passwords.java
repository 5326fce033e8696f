package dev.kubesim.engine.program.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.hash.Hashing;

/** Passwords are kept as MySQL's native hash, in every dialect, so that a data folder does not show them. */
@SuppressWarnings("deprecation") // These are the hashes that the real servers use.
final class Passwords {
    private Passwords() {}

    /** No password has no hash. */
    static String hash(String password) {
        return password.isEmpty()
                ? ""
                : "*"
                        + Ascii.toUpperCase(Hashing.sha1()
                                .hashBytes(Hashing.sha1()
                                        .hashString(password, UTF_8)
                                        .asBytes())
                                .toString());
    }

    static String md5(String text) {
        return Hashing.md5().hashString(text, UTF_8).toString();
    }
}
