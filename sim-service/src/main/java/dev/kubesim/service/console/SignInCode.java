package dev.kubesim.service.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** The code in the log's sign-in link. It is kept in memory alone, and ends when it is used or an hour has passed. */
@Component
public class SignInCode {
    static final Duration LIFETIME = Duration.ofHours(1);

    private final boolean offered;
    private @Nullable String code;
    private Instant expiry = Instant.MIN;

    SignInCode(ConsoleProperties properties, @Value("${kubesim.admin-token:}") String adminToken) {
        // Whoever sets the admin token runs a shared service, whose log others may read.
        offered = requireNonNullElse(properties.signInLink(), adminToken.isBlank());
    }

    /** The console's path, with a new code if links are offered. A fragment reaches no proxy's log. */
    public synchronized String issueLink() {
        if (!offered) {
            return "/";
        }
        byte[] random = new byte[24];
        new SecureRandom().nextBytes(random);
        code = HexFormat.of().formatHex(random);
        expiry = Instant.now().plus(LIFETIME);
        return "/#/?code=" + code;
    }

    synchronized boolean redeem(String presented, Instant now) {
        if (code == null
                || now.isAfter(expiry)
                || !MessageDigest.isEqual(code.getBytes(UTF_8), presented.getBytes(UTF_8))) {
            return false;
        }
        code = null;
        return true;
    }
}
