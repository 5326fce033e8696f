package dev.kubesim.engine.pki;

import dev.kubesim.engine.text.IpAddress;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Work;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.jspecify.annotations.Nullable;

/** Builds a chain up to an authority and checks it, in OpenSSL's order. Each serves one verification. */
public final class ChainVerifier {
    private static final int MAX_DEPTH = 16;
    private static final int STRONG_RSA_BITS = 2048;

    private static final List<ASN1ObjectIdentifier> UNDERSTOOD = List.of(
            Extension.keyUsage,
            Extension.extendedKeyUsage,
            Extension.basicConstraints,
            Extension.subjectAlternativeName,
            Extension.certificatePolicies,
            Extension.cRLDistributionPoints,
            Extensions.NETSCAPE_TYPE);

    private final List<X509Certificate> authorities;
    private final long atMillis;
    private final Work work;
    private final List<X509Certificate> chain = new ArrayList<>();
    private final List<Verification.Finding> findings = new ArrayList<>();
    private final List<String> hosts = new ArrayList<>();
    private @Nullable Purpose purpose;
    private boolean endsAnywhere;
    private boolean demandsStrength;
    private boolean checksTime = true;
    private int untrusted;

    public ChainVerifier(List<X509Certificate> authorities, long atMillis, Work work) {
        this.authorities = authorities;
        this.atMillis = atMillis;
        this.work = work;
    }

    /** Whether an authority counts although it is no root. */
    public ChainVerifier endingAnywhere(boolean isOn) {
        endsAnywhere = isOn;
        return this;
    }

    public ChainVerifier checkingTime(boolean isOn) {
        checksTime = isOn;
        return this;
    }

    /** At the level of security that TLS has by default. */
    public ChainVerifier demandingStrength() {
        demandsStrength = true;
        return this;
    }

    public ChainVerifier forPurpose(Purpose wanted) {
        purpose = wanted;
        return this;
    }

    /** A name or an address. */
    public ChainVerifier forHost(String host) {
        hosts.add(host);
        return this;
    }

    public static boolean isWeak(PublicKey key) {
        return key.family() == KeyFamily.RSA && key.bits() < STRONG_RSA_BITS;
    }

    public static boolean isWeaklySigned(X509Certificate certificate, Work work) {
        return !certificate.namesAsIssuer(certificate, work)
                && certificate.signed().family() != KeyFamily.OTHER
                && certificate.signed().digest().compareTo(Digest.SHA1) <= 0;
    }

    public static boolean covers(X509Certificate certificate, String host) {
        return certificate.namesOrCommonName().stream().anyMatch(name -> !name.isTooWide() && name.covers(host));
    }

    /** @param presented the certificate, and any that may help */
    public Verification verify(List<X509Certificate> presented) {
        report(demandsStrength && isWeak(presented.get(0).publicKey()), 0, Verification.Fault.WEAK_KEY);
        build(presented);
        for (int depth = 0; depth < chain.size(); depth++) {
            checkExtensions(depth);
        }
        for (int depth = 0; depth < chain.size() && demandsStrength; depth++) {
            report(depth > 0 && isWeak(chain.get(depth).publicKey()), depth, Verification.Fault.WEAK_AUTHORITY);
            report(depth < top() && isWeaklySigned(chain.get(depth), work), depth, Verification.Fault.WEAK_DIGEST);
        }
        for (String host : hosts) {
            report(
                    !covers(chain.get(0), host),
                    0,
                    IpAddress.parse(host).isPresent()
                            ? Verification.Fault.WRONG_ADDRESS
                            : Verification.Fault.WRONG_HOST);
        }
        checkSignaturesAndTimes();
        return new Verification(List.copyOf(chain), untrusted, List.copyOf(findings));
    }

    private void build(List<X509Certificate> presented) {
        chain.add(presented.get(0));
        untrusted = 1;
        while (!isSelfSigned(top()) && chain.size() < MAX_DEPTH && !(endsAnywhere && chain.size() > untrusted)) {
            Optional<X509Certificate> issuer = issuerAmong(authorities);
            if (issuer.isEmpty() && chain.size() == untrusted) {
                issuer = issuerAmong(presented);
                untrusted += issuer.isPresent() ? 1 : 0;
            }
            if (issuer.isEmpty()) {
                break;
            }
            chain.add(issuer.get());
        }
        if (chain.size() == untrusted && endsAnywhere && authorities.contains(chain.get(0))) {
            chain.subList(1, chain.size()).clear();
            untrusted = 0;
        } else if (chain.size() == untrusted && isSelfSigned(top()) && authorities.contains(chain.get(top()))) {
            untrusted--;
        } else if (chain.size() > untrusted) {
            report(!endsAnywhere && !isSelfSigned(top()), top(), Verification.Fault.NO_ISSUER);
        } else if (isSelfSigned(top())) {
            report(true, top(), top() == 0 ? Verification.Fault.SELF_SIGNED : Verification.Fault.SELF_SIGNED_IN_CHAIN);
        } else {
            report(true, top(), Verification.Fault.NO_LOCAL_ISSUER);
        }
    }

    /** One that is valid now, if there is a choice. */
    private Optional<X509Certificate> issuerAmong(List<X509Certificate> candidates) {
        return candidates.stream()
                .filter(candidate -> chain.get(top()).namesAsIssuer(candidate, work) && !chain.contains(candidate))
                .min(Comparator.comparing(candidate -> !candidate.isValidAt(atMillis)));
    }

    private void checkExtensions(int depth) {
        X509Certificate certificate = chain.get(depth);
        Extensions extensions = certificate.extensions();
        for (Extension extension : extensions.all()) {
            if (!extension.getExtnId().equals(Extension.nameConstraints)) {
                report(
                        extension.isCritical() && !UNDERSTOOD.contains(extension.getExtnId()),
                        depth,
                        Verification.Fault.CRITICAL_EXTENSION);
            } else if (depth > 0) {
                throw new NotSimulatedException("checking an authority's name constraints is not simulated");
            }
        }
        report(depth > 0 && !maySign(depth), depth, Verification.Fault.NO_AUTHORITY);
        if (purpose != null) {
            report(
                    !(depth > 0 ? extensions.allows(purpose) && maySign(depth) : extensions.suits(purpose)),
                    depth,
                    Verification.Fault.WRONG_PURPOSE);
        }
        report(
                depth > 1
                        && extensions
                                .constraints()
                                .map(BasicConstraints::getPathLenConstraint)
                                .filter(most -> most.compareTo(BigInteger.valueOf(depth - 1L)) < 0)
                                .isPresent(),
                depth,
                Verification.Fault.PATH_TOO_LONG);
    }

    /** A root may be from before there were constraints, or say it by its key usage alone. */
    private boolean maySign(int depth) {
        X509Certificate certificate = chain.get(depth);
        Extensions extensions = certificate.extensions();
        boolean isImplied = depth == top()
                && extensions.constraints().isEmpty()
                && (extensions.keyUsages().isPresent() || (certificate.version() == 1 && isSelfSigned(depth)));
        return extensions.allows(KeyUsage.CERTIFICATE_SIGN) && (extensions.isAuthority() || isImplied);
    }

    private void checkSignaturesAndTimes() {
        boolean hasAnchor = isSelfSigned(top()) || endsAnywhere;
        report(!hasAnchor && top() == 0, 0, Verification.Fault.FIRST_UNVERIFIED);
        for (int depth = hasAnchor ? top() : Math.max(0, top() - 1); depth >= 0; depth--) {
            X509Certificate certificate = chain.get(depth);
            if (depth < top()) {
                X509Certificate issuer = chain.get(depth + 1);
                report(
                        !issuer.extensions().allows(KeyUsage.CERTIFICATE_SIGN),
                        depth + 1,
                        Verification.Fault.MAY_NOT_SIGN);
                report(!certificate.signed().isBy(issuer.publicKey(), work), depth, Verification.Fault.BAD_SIGNATURE);
            }
            report(checksTime && atMillis < certificate.notBeforeMillis(), depth, Verification.Fault.NOT_YET_VALID);
            report(checksTime && atMillis >= certificate.notAfterMillis(), depth, Verification.Fault.EXPIRED);
            report(true, depth, Verification.Fault.NONE);
        }
    }

    private int top() {
        return chain.size() - 1;
    }

    private boolean isSelfSigned(int depth) {
        return chain.get(depth).namesAsIssuer(chain.get(depth), work);
    }

    private void report(boolean isSo, int depth, Verification.Fault fault) {
        if (isSo) {
            findings.add(new Verification.Finding(depth, fault));
        }
    }
}
