package dev.kubesim.engine.pki;

import dev.kubesim.engine.text.Memo;
import dev.kubesim.engine.text.Work;
import java.util.List;
import org.bouncycastle.asn1.x509.Extension;

/** What the servers that are no Pods present. Each is made when it is first asked for, and renewed every year of a lab's life. */
public final class BuiltInCertificates {
    private static final long YEAR_MILLIS = 365 * 86_400_000L;
    private static final long NANOS = 3_000_000;
    private static final List<Extension> OF_A_SERVER = List.of(
            Extensions.keyUsage(true, List.of(KeyUsage.DIGITAL_SIGNATURE, KeyUsage.KEY_ENCIPHERMENT)),
            Extensions.purposes(false, List.of(Purpose.SERVER)),
            Extensions.basicConstraints(true, false, -1));
    private static final PrivateKey KEY = PrivateKey.rsa(2048, Entropy.named("built-in servers"), Work.UNCOUNTED);

    private static final Memo<Long, X509Certificate> API_SERVER = new Memo<>(
            61,
            from -> ClusterAuthority.issueUnsealed(
                    draft(
                            DistinguishedName.ofCommonName("kube-apiserver"),
                            from,
                            AltName.dns("kubernetes"),
                            AltName.dns("kubernetes.default"),
                            AltName.dns("kubernetes.default.svc"),
                            AltName.dns("kubernetes.default.svc.cluster.local"),
                            AltName.ip("10.96.0.1"),
                            AltName.ip("192.0.2.1")),
                    Work.UNCOUNTED));
    private static final Memo<Long, X509Certificate> INGRESS = new Memo<>(
            61,
            from -> draft(
                            DistinguishedName.of(
                                    new DistinguishedName.Part(NameAttribute.ORGANIZATION, "Acme Co"),
                                    new DistinguishedName.Part(
                                            NameAttribute.COMMON_NAME,
                                            "Kubernetes Ingress Controller Fake Certificate")),
                            from,
                            AltName.dns("ingress.local"))
                    .selfSigned(KEY, Work.UNCOUNTED));

    private BuiltInCertificates() {}

    /** @param startMillis when the lab's clock started */
    public static X509Certificate ofApiServer(long startMillis, long nowMillis, Work work) {
        work.charge(NANOS);
        return API_SERVER.apply(renewal(startMillis, nowMillis));
    }

    /** ingress-nginx's, for a host that has none of its own. */
    public static X509Certificate ofIngressController(long startMillis, long nowMillis, Work work) {
        work.charge(NANOS);
        return INGRESS.apply(renewal(startMillis, nowMillis));
    }

    private static long renewal(long startMillis, long nowMillis) {
        long firstSecond = startMillis / 1000 * 1000;
        return nowMillis - (nowMillis - firstSecond) % YEAR_MILLIS;
    }

    private static CertificateDraft draft(DistinguishedName subject, long fromMillis, AltName... names) {
        CertificateDraft draft = new CertificateDraft(subject, KEY.publicKey())
                .randomSerial(Entropy.named(subject.commonName() + fromMillis))
                .valid(fromMillis, fromMillis + YEAR_MILLIS)
                .with(Extensions.altNames(false, List.of(names)));
        OF_A_SERVER.forEach(draft::with);
        return draft;
    }
}
