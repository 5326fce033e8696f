package dev.kubesim.engine.pki;

import java.util.List;

/**
 * What OpenSSL makes of a chain of certificates. Like its callback, it goes on past a fault.
 *
 * @param chain from the first certificate up, as far as issuers were found
 * @param untrusted how many of those did not come from the authorities
 * @param findings in the order in which they were found, with one of {@link Fault#NONE} when a certificate is done with
 */
public record Verification(List<X509Certificate> chain, int untrusted, List<Finding> findings) {
    /** With OpenSSL's number and words. */
    public enum Fault {
        NONE(0, "ok"),
        NO_ISSUER(2, "unable to get issuer certificate"),
        BAD_SIGNATURE(7, "certificate signature failure"),
        NOT_YET_VALID(9, "certificate is not yet valid"),
        EXPIRED(10, "certificate has expired"),
        SELF_SIGNED(18, "self-signed certificate"),
        SELF_SIGNED_IN_CHAIN(19, "self-signed certificate in certificate chain"),
        NO_LOCAL_ISSUER(20, "unable to get local issuer certificate"),
        FIRST_UNVERIFIED(21, "unable to verify the first certificate"),
        PATH_TOO_LONG(25, "path length constraint exceeded"),
        WRONG_PURPOSE(26, "unsuitable certificate purpose"),
        MAY_NOT_SIGN(32, "key usage does not include certificate signing"),
        CRITICAL_EXTENSION(34, "unhandled critical extension"),
        WRONG_HOST(62, "hostname mismatch"),
        WRONG_ADDRESS(64, "IP address mismatch"),
        WEAK_KEY(66, "EE certificate key too weak"),
        WEAK_AUTHORITY(67, "CA certificate key too weak"),
        WEAK_DIGEST(68, "CA signature digest algorithm too weak"),
        NO_AUTHORITY(79, "invalid CA certificate");

        private final int code;
        private final String text;

        Fault(int code, String text) {
            this.code = code;
            this.text = text;
        }

        public int code() {
            return code;
        }

        public String text() {
            return text;
        }
    }

    public record Finding(int depth, Fault fault) {}

    public List<Fault> faults() {
        return findings.stream()
                .map(Finding::fault)
                .filter(fault -> fault != Fault.NONE)
                .toList();
    }

    /** The one at which a client stops. */
    public Fault firstFault() {
        return faults().stream().findFirst().orElse(Fault.NONE);
    }
}
