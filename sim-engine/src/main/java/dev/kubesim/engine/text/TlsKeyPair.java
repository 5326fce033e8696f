package dev.kubesim.engine.text;

import java.util.List;
import java.util.Optional;

/** What Go's tls.X509KeyPair asks of two PEM files before it looks into their blocks. */
public final class TlsKeyPair {
    private static final String KEY = "PRIVATE KEY";

    private TlsKeyPair() {}

    public static Optional<String> problem(String certificate, String key, Work work) {
        return certificateProblem(types(certificate, work))
                .or(() -> keyProblem(types(key, work)))
                .map(problem -> "tls: " + problem);
    }

    private static Optional<String> certificateProblem(List<String> types) {
        if (types.contains(Pem.CERTIFICATE)) {
            return Optional.empty();
        } else if (types.isEmpty()) {
            return Optional.of("failed to find any PEM data in certificate input");
        } else if (types.size() == 1 && types.get(0).endsWith(KEY)) {
            return Optional.of("failed to find certificate PEM data in certificate input, but did find a private key;"
                    + " PEM inputs may have been switched");
        }
        return Optional.of("failed to find \"CERTIFICATE\" PEM block in certificate input" + skipped(types));
    }

    private static Optional<String> keyProblem(List<String> types) {
        if (types.stream().anyMatch(type -> type.equals(KEY) || type.endsWith(" " + KEY))) {
            return Optional.empty();
        } else if (types.isEmpty()) {
            return Optional.of("failed to find any PEM data in key input");
        } else if (types.equals(List.of(Pem.CERTIFICATE))) {
            return Optional.of("found a certificate rather than a key in the PEM for the private key");
        }
        return Optional.of(
                "failed to find PEM block with type ending in \"PRIVATE KEY\" in key input" + skipped(types));
    }

    private static String skipped(List<String> types) {
        return " after skipping PEM blocks of the following types: [" + String.join(" ", types) + "]";
    }

    private static List<String> types(String text, Work work) {
        return Pem.blocks(text, work).stream().map(Pem::type).toList();
    }
}
