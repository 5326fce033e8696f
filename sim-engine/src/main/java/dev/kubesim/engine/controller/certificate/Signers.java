package dev.kubesim.engine.controller.certificate;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.kubesim.engine.model.CertificateSigningRequest;
import dev.kubesim.engine.pki.AltName;
import dev.kubesim.engine.pki.CertificateDraft;
import dev.kubesim.engine.pki.CertificateRequest;
import dev.kubesim.engine.pki.DistinguishedName;
import dev.kubesim.engine.pki.Extensions;
import dev.kubesim.engine.pki.KeyUsage;
import dev.kubesim.engine.pki.NameAttribute;
import dev.kubesim.engine.pki.Purpose;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** What each of Kubernetes' own signers demands of a request, and what they all put into a certificate. */
final class Signers {
    private static final long LONGEST_MILLIS = 365 * 86_400_000L;
    private static final long BACKDATED_MILLIS = 300_000;

    /** A certificate that is to last less than this does not lose at its end what it gains by being backdated. */
    private static final long SHORT_MILLIS = 8 * 3_600_000L;

    private static final String SIGNATURE = "digital signature";
    private static final String ENCIPHERMENT = "key encipherment";
    private static final String CLIENT = "client auth";
    private static final String SERVER = "server auth";

    /** What Go keeps of a subject, in the order in which it writes it. */
    private static final List<NameAttribute> KEPT = List.of(
            NameAttribute.COUNTRY,
            NameAttribute.STATE,
            NameAttribute.LOCALITY,
            NameAttribute.STREET,
            NameAttribute.POSTAL_CODE,
            NameAttribute.ORGANIZATION,
            NameAttribute.UNIT,
            NameAttribute.COMMON_NAME,
            NameAttribute.SERIAL);

    private Signers() {}

    static boolean isBuiltIn(String signerName) {
        return List.of(
                        CertificateSigningRequest.CLIENT_SIGNER,
                        CertificateSigningRequest.KUBELET_CLIENT_SIGNER,
                        CertificateSigningRequest.KUBELET_SERVING_SIGNER)
                .contains(signerName);
    }

    static Optional<String> objection(CertificateSigningRequest request, CertificateRequest parsed) {
        List<String> usages = request.usages();
        if (request.signerName().equals(CertificateSigningRequest.CLIENT_SIGNER)) {
            return usages.stream()
                    .filter(usage -> !List.of(SIGNATURE, ENCIPHERMENT, CLIENT).contains(usage))
                    .findFirst()
                    .map(usage -> "invalid usage for client certificate: " + usage)
                    .or(() -> unless(
                            usages.contains(CLIENT), "missing required usage for client certificate: " + CLIENT));
        }
        boolean serves = request.signerName().equals(CertificateSigningRequest.KUBELET_SERVING_SIGNER);
        Predicate<AltName.Form> lacks =
                form -> parsed.extensions().namesOf(form).isEmpty();
        ImmutableSortedSet<String> wanted = ImmutableSortedSet.of(SIGNATURE, ENCIPHERMENT, serves ? SERVER : CLIENT);
        Optional<String> ofUsages = unless(
                wanted.equals(Sets.union(ImmutableSet.copyOf(usages), ImmutableSet.of(ENCIPHERMENT))),
                "usages did not match [" + String.join(" ", wanted) + "]");
        return unless(
                        parsed.subject().values(NameAttribute.ORGANIZATION).equals(List.of("system:nodes")),
                        "subject organization is not system:nodes")
                .or(() -> unless(
                        !serves || !lacks.test(AltName.Form.DNS) || !lacks.test(AltName.Form.IP),
                        "DNS or IP subjectAltName is required"))
                .or(() -> unless(serves || lacks.test(AltName.Form.DNS), "DNS subjectAltNames are not allowed"))
                .or(() -> unless(lacks.test(AltName.Form.EMAIL), "Email subjectAltNames are not allowed"))
                .or(() -> unless(serves || lacks.test(AltName.Form.IP), "IP subjectAltNames are not allowed"))
                .or(() -> unless(lacks.test(AltName.Form.URI), "URI subjectAltNames are not allowed"))
                .or(() -> ofUsages.filter(first -> serves))
                .or(() -> unless(
                        parsed.subject().commonName().startsWith("system:node:"),
                        "subject common name does not begin with system:node:"))
                .or(() -> ofUsages);
    }

    private static Optional<String> unless(boolean isSo, String objection) {
        return isSo ? Optional.empty() : Optional.of(objection);
    }

    /** Of the extensions that were asked for, only the alternative names count. */
    static CertificateDraft draft(CertificateSigningRequest request, CertificateRequest parsed, long nowMillis) {
        long lifeMillis =
                Math.min(LONGEST_MILLIS, 1000 * request.spec().longInteger("expirationSeconds", Integer.MAX_VALUE));
        DistinguishedName subject = DistinguishedName.of(KEPT.stream()
                .map(type -> partsOf(parsed.subject(), type))
                .filter(group -> !group.isEmpty())
                .toList());
        CertificateDraft draft = new CertificateDraft(subject, parsed.publicKey())
                .valid(
                        nowMillis - BACKDATED_MILLIS,
                        nowMillis + lifeMillis - (lifeMillis < SHORT_MILLIS ? 0 : BACKDATED_MILLIS))
                .with(Extensions.purposes(
                        false, List.of(request.usages().contains(SERVER) ? Purpose.SERVER : Purpose.CLIENT)))
                .with(Extensions.basicConstraints(true, false, -1));
        List<KeyUsage> usages = List.copyOf(Maps.filterKeys(
                        ImmutableMap.of(SIGNATURE, KeyUsage.DIGITAL_SIGNATURE, ENCIPHERMENT, KeyUsage.KEY_ENCIPHERMENT),
                        request.usages()::contains)
                .values());
        List<AltName> names = parsed.extensions().altNames().stream()
                .filter(name -> name.form() != AltName.Form.OTHER)
                .sorted(Comparator.comparing(AltName::form))
                .toList();
        if (!usages.isEmpty()) {
            draft.with(Extensions.keyUsage(true, usages));
        }
        return names.isEmpty()
                ? draft
                : draft.with(Extensions.altNames(subject.groups().isEmpty(), names));
    }

    private static List<DistinguishedName.Part> partsOf(DistinguishedName subject, NameAttribute type) {
        List<String> values = subject.values(type);
        boolean isSingle = type == NameAttribute.COMMON_NAME || type == NameAttribute.SERIAL;
        return values.stream()
                .skip(isSingle ? Math.max(0, values.size() - 1) : 0)
                .map(value -> new DistinguishedName.Part(type, value))
                .toList();
    }
}
