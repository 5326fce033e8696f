package dev.kubesim.engine.program.openssl;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.pki.Curve;
import dev.kubesim.engine.pki.DistinguishedName;
import dev.kubesim.engine.pki.PrivateKey;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Pem;
import dev.kubesim.engine.text.SavedText;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.bouncycastle.asn1.x509.AuthorityKeyIdentifier;

/** The key that req makes for itself. */
final class RequestKeys {
    /** A request has no issuer yet. */
    record Applicant(DistinguishedName subject, Bytes subjectKey) implements ExtensionSettings.Holder {
        @Override
        public AuthorityKeyIdentifier authorityKey(List<String> demands) {
            throw OpensslFailure.of("no-issuer");
        }
    }

    private RequestKeys() {}

    /** As -newkey says: "rsa:4096", "4096", "ec", "ec:FILE" or "ed25519". */
    static PrivateKey make(OpensslRun run, Switches switches, Optional<String> usualBits) {
        String written = switches.text("newkey", "rsa");
        List<String> parts =
                Splitter.on(':').limit(2).splitToList(Ints.tryParse(written) == null ? written : "rsa:" + written);
        String algorithm = parts.get(0);
        KeyOrder order = KeyOrder.of(algorithm)
                .orElseThrow(
                        () -> new OpensslFailure("Error allocating keygen context").because("algorithm", algorithm));
        Optional<String> detail = parts.stream().skip(1).findFirst();
        if (Ascii.equalsIgnoreCase(algorithm, "ec")) {
            detail.ifPresent(path -> order.withCurve(curveIn(run, path).shortName()));
        } else {
            try {
                order.withBits(detail.or(() -> usualBits).map(Ints::tryParse).orElse(KeyOrder.DEFAULT_BITS));
            } catch (OpensslFailure small) {
                throw small.after("Error setting keysize");
            }
        }
        for (String option : switches.all("pkeyopt")) {
            try {
                order.set(option);
            } catch (OpensslFailure refused) {
                throw refused.after("Key parameter error \"" + option + "\"");
            }
        }
        try {
            return order.make(run, !switches.has("quiet"));
        } catch (OpensslFailure refused) {
            throw refused.after("req: Error generating " + algorithm + " key");
        }
    }

    private static Curve curveIn(OpensslRun run, String path) {
        List<Pem> blocks = Pem.blocks(SavedText.decode(run.open(path, "r")), run);
        return Stream.of(Curve.values())
                .filter(curve -> blocks.contains(curve.pem()))
                .findFirst()
                .orElseThrow(() -> new OpensslFailure("Error reading parameter file " + path));
    }
}
