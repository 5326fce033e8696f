package dev.kubesim.engine.program.openssl;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import com.google.re2j.Pattern;
import dev.kubesim.engine.pki.Curve;
import dev.kubesim.engine.pki.Entropy;
import dev.kubesim.engine.pki.KeyFamily;
import dev.kubesim.engine.pki.PrivateKey;
import dev.kubesim.engine.pki.RsaKey;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;
import java.util.Optional;

/** A key that is to be made, as an algorithm's name and -pkeyopt describe it. */
final class KeyOrder {
    static final int DEFAULT_BITS = 2048;

    private static final Pattern OTHER_ALGORITHM =
            Pattern.compile("(?i)rsa-?pss|dsa|dhx?|x25519|x448|ed448|sm2|param|(ml|slh)-.*");
    private static final Pattern OTHER_CURVE =
            Pattern.compile("(sec[pt]|prime|brainpool|c2[pt]nb|wap-|Oakley|[PBK]-)\\w*\\d.*|SM2");

    private final KeyFamily family;
    private int bits = DEFAULT_BITS;
    private Optional<String> curve = Optional.empty();

    private KeyOrder(KeyFamily family) {
        this.family = family;
    }

    /** Empty if OpenSSL has no such algorithm. */
    static Optional<KeyOrder> of(String algorithm) {
        if (OTHER_ALGORITHM.matches(algorithm)) {
            throw new NotSimulatedException("keys of the algorithm " + algorithm + " are not simulated");
        }
        return Optional.ofNullable(
                        switch (Ascii.toUpperCase(algorithm)) {
                            case "RSA" -> KeyFamily.RSA;
                            case "EC" -> KeyFamily.ELLIPTIC;
                            case "ED25519" -> KeyFamily.ED25519;
                            default -> null;
                        })
                .map(KeyOrder::new);
    }

    static KeyOrder rsa() {
        return new KeyOrder(KeyFamily.RSA);
    }

    static Curve curveNamed(String name) {
        return Curve.named(name)
                .orElseThrow(() -> OTHER_CURVE.matches(name)
                        ? new NotSimulatedException(
                                "the curve " + name + " is not simulated; use prime256v1, secp384r1 or secp521r1")
                        : OpensslFailure.of("curve"));
    }

    KeyOrder withBits(int count) {
        if (count < RsaKey.MIN_BITS && family == KeyFamily.RSA) {
            throw OpensslFailure.of("key-size");
        }
        bits = count;
        return this;
    }

    KeyOrder withCurve(String name) {
        curve = Optional.of(name);
        return this;
    }

    /** @param option as in "rsa_keygen_bits:4096" */
    void set(String option) {
        List<String> pair = Splitter.on(':').limit(2).splitToList(option);
        String value = pair.size() > 1 ? pair.get(1) : "";
        if (family == KeyFamily.RSA && List.of("rsa_keygen_bits", "bits").contains(pair.get(0))) {
            withBits(requireNonNullElse(Ints.tryParse(value), 0));
        } else if (family == KeyFamily.ELLIPTIC
                && List.of("ec_paramgen_curve", "group").contains(pair.get(0))) {
            withCurve(value);
        } else if (List.of("ec_param_enc:named_curve", "rsa_keygen_pubexp:65537", "rsa_keygen_primes:2")
                .contains(option)) {
            return;
        } else if (List.of("ec_param_enc", "rsa_keygen_pubexp", "rsa_keygen_primes")
                .contains(pair.get(0))) {
            throw new NotSimulatedException("-pkeyopt " + option + " is not simulated");
        } else {
            throw OpensslFailure.of("key-option", pair.get(0), value);
        }
    }

    PrivateKey make(OpensslRun run, boolean showsProgress) {
        if (family == KeyFamily.ELLIPTIC) {
            return PrivateKey.elliptic(
                    curveNamed(curve.orElseThrow(() -> OpensslFailure.of("no-curve"))), run.random(), run);
        } else if (family == KeyFamily.ED25519) {
            return PrivateKey.ed25519(run.random(), run);
        }
        PrivateKey key = PrivateKey.rsa(bits, run.random(), run);
        for (int prime = 0; prime < 2 && showsProgress; prime++) {
            run.tell(".".repeat(3 + Entropy.number(5, run.random()).intValue()) + "+".repeat(39) + "*....+...++++++");
        }
        return key;
    }
}
