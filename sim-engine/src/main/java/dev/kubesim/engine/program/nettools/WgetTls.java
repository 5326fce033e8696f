package dev.kubesim.engine.program.nettools;

import dev.kubesim.engine.pki.Verification;
import dev.kubesim.engine.pki.X509Certificate;
import dev.kubesim.engine.program.client.Handshake;
import dev.kubesim.engine.program.client.Trust;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.text.Options;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What GNU's wget makes of certificates, in GnuTLS's words. */
record WgetTls(Context context, Options options) {
    private static final List<Verification.Fault> OF_AN_UNKNOWN_ISSUER = List.of(
            Verification.Fault.NO_LOCAL_ISSUER,
            Verification.Fault.SELF_SIGNED,
            Verification.Fault.SELF_SIGNED_IN_CHAIN);

    private boolean checks() {
        return !options.has("no-check-certificate");
    }

    Trust trust() {
        List<X509Certificate> named = options.value("ca-certificate")
                .map(path -> Trust.certificatesIn(context, path))
                .orElse(List.of());
        return new Trust(
                checks(),
                Stream.concat(named.stream(), Trust.ofSystem(context).authorities().stream())
                        .toList(),
                Optional.empty());
    }

    /** What it says of the file of authorities, before it connects. */
    Optional<String> greeting() {
        return options.value("ca-certificate")
                .map(path -> Trust.certificatesIn(context, path).isEmpty()
                        ? "ERROR: Failed to open cert " + path + ": ("
                                + (context.files().exists(path) ? 0 : -64) + ")."
                        : "Loaded CA certificate '" + path + "'");
    }

    /** It lists all that is wrong, even if it was told not to mind. */
    List<String> complaints(Handshake handshake, String host) {
        Verification verification = trust().verify(handshake, context);
        List<Verification.Fault> faults = verification.faults();
        X509Certificate first = verification.chain().get(0);
        String subject = (checks() ? "ERROR" : "WARNING") + ": The certificate of '" + host + "' ";
        boolean isEarly = handshake.atMillis() < first.notBeforeMillis();
        boolean isLate = handshake.atMillis() >= first.notAfterMillis();
        return Stream.of(
                        faults.isEmpty() ? "" : subject + "is not trusted.",
                        Collections.disjoint(faults, OF_AN_UNKNOWN_ISSUER)
                                ? ""
                                : subject + "doesn't have a known issuer.",
                        isEarly || faults.contains(Verification.Fault.NOT_YET_VALID)
                                ? subject + "is not yet activated."
                                : "",
                        isLate || faults.contains(Verification.Fault.EXPIRED) ? subject + "has expired." : "",
                        isEarly ? "The certificate has not yet been activated" : "",
                        isLate ? "The certificate has expired" : "",
                        Trust.nameFor(first, host).isPresent()
                                ? ""
                                : "The certificate's owner does not match hostname '" + host + "'")
                .filter(line -> !line.isEmpty())
                .toList();
    }
}
