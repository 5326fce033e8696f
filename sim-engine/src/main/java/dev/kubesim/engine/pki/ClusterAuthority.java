package dev.kubesim.engine.pki;

import com.google.common.base.Suppliers;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Work;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Supplier;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.DLSequence;

/**
 * A cluster's certificate authority. Every lab has the same one, so that making a lab makes no key, and anyone can work out
 * its key. So a certificate also bears the seal of the lab that issued it: its serial number is a keyed hash of all the rest.
 *
 * @param seed the lab's
 */
public record ClusterAuthority(long seed) {
    /** What {@link #selfSigned} gives. As a constant, it loads no class. */
    public static final String CERTIFICATE = """
            -----BEGIN CERTIFICATE-----
            MIIBXTCCAQOgAwIBAgIBATAKBggqhkjOPQQDAjAVMRMwEQYDVQQDDAprdWJlcm5l
            dGVzMCAXDTcwMDEwMTAwMDAwMFoYDzk5OTkxMjMxMjM1OTU5WjAVMRMwEQYDVQQD
            DAprdWJlcm5ldGVzMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEU9lCpIbQrWZB
            nkru0GtbLkb6BniXCR5heLX4wA33b1hCmGKKqv8nbXh0MPslYrFJ0hcXjACP0zQh
            mQhFv4UVdKNCMEAwDgYDVR0PAQH/BAQDAgKEMA8GA1UdEwEB/wQFMAMBAf8wHQYD
            VR0OBBYEFPKbA3l+y6pi/llAQkc+zZPEs1HEMAoGCCqGSM49BAMCA0gAMEUCIQD2
            DpIdeIxrNsgIyvR7gPx1slJu01vUUwSEYvS1gHBUGgIgYQBY6NVgkjOfuATq6T1C
            Nv3z+aD+zFEdeDZlIZcCn4s=
            -----END CERTIFICATE-----
            """;

    private static final int SERIAL_BYTES = 16;
    private static final Supplier<PrivateKey> KEY = Suppliers.memoize(
            () -> PrivateKey.elliptic(Curve.P256, Entropy.named("cluster authority"), Work.UNCOUNTED));
    private static final Supplier<X509Certificate> PARSED =
            Suppliers.memoize(() -> X509Certificate.read(CERTIFICATE, Work.UNCOUNTED));

    public static X509Certificate certificate() {
        return PARSED.get();
    }

    /** It is valid whenever a lab's clock may stand. */
    static X509Certificate selfSigned() {
        return new CertificateDraft(
                        DistinguishedName.ofCommonName("kubernetes"), KEY.get().publicKey())
                .valid(0, Moments.LAST_MILLIS)
                .with(Extensions.keyUsage(true, List.of(KeyUsage.DIGITAL_SIGNATURE, KeyUsage.CERTIFICATE_SIGN)))
                .with(Extensions.basicConstraints(true, true, -1))
                .selfSigned(KEY.get(), Work.UNCOUNTED);
    }

    public X509Certificate issue(CertificateDraft draft, Work work) {
        X509Certificate unsealed = draft.signedBy(certificate(), KEY.get(), work);
        return draft.serial(seal(unsealed, work)).signedBy(certificate(), KEY.get(), work);
    }

    /** For a server, which needs no seal. */
    public static X509Certificate issueUnsealed(CertificateDraft draft, Work work) {
        return draft.signedBy(certificate(), KEY.get(), work);
    }

    public boolean hasIssued(X509Certificate certificate, Work work) {
        return certificate.version() == 3
                && certificate.serial().equals(seal(certificate, work))
                && certificate.signed().isBy(certificate().publicKey(), work);
    }

    private BigInteger seal(X509Certificate certificate, Work work) {
        List<ASN1Encodable> fields = Der.read(certificate.signed().content(), work, Der::elements);
        Bytes afterSerial = Der.asRead(new DLSequence(fields.stream().skip(2).toArray(ASN1Encodable[]::new)));
        Bytes hash = Digest.SHA256.keyed(Bytes.utf8("certificates of " + seed), afterSerial, work);
        return new BigInteger(1, hash.slice(0, SERIAL_BYTES).toArray());
    }
}
