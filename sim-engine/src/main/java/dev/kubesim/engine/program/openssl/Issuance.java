package dev.kubesim.engine.program.openssl;

import com.google.common.base.Ascii;
import dev.kubesim.engine.pki.CertificateDraft;
import dev.kubesim.engine.pki.Digest;
import dev.kubesim.engine.pki.DistinguishedName;
import dev.kubesim.engine.pki.Entropy;
import dev.kubesim.engine.pki.Extensions;
import dev.kubesim.engine.pki.Moments;
import dev.kubesim.engine.pki.PrivateKey;
import dev.kubesim.engine.pki.X509Certificate;
import dev.kubesim.engine.text.Bytes;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.bouncycastle.asn1.x509.AuthorityKeyIdentifier;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;

/** The making of one certificate, which req and x509 share. */
final class Issuance implements ExtensionSettings.Holder {
    private static final int DEFAULT_DAYS = 30;
    private static final long DAY_MILLIS = 86_400_000;
    private static final int SERIAL_BITS = 159;
    private static final int MAX_SERIAL_LENGTH = 128;

    private final OpensslRun run;
    private final Switches switches;
    private final CertificateDraft draft;
    private final PrivateKey key;
    private final Optional<X509Certificate> authority;

    /** @param authority empty if it is to be its own issuer */
    Issuance(
            OpensslRun run,
            Switches switches,
            CertificateDraft draft,
            PrivateKey key,
            Optional<X509Certificate> authority) {
        this.run = run;
        this.switches = switches;
        this.draft = draft;
        this.key = key;
        this.authority = authority;
    }

    static Optional<BigInteger> givenSerial(Switches switches) {
        if (switches.all("set_serial").size() > 1) {
            throw switches.misused().after("Serial number supplied twice");
        }
        return switches.find("set_serial").map(text -> {
            if (text.length() > MAX_SERIAL_LENGTH || !text.matches("-?\\d+|0[xX]\\p{XDigit}+")) {
                throw switches.misused().because("serial");
            }
            return Ascii.toLowerCase(text).startsWith("0x")
                    ? new BigInteger(text.substring(2), 16)
                    : new BigInteger(text);
        });
    }

    static BigInteger randomSerial(OpensslRun run) {
        return Entropy.number(SERIAL_BITS, run.random());
    }

    static void requirePair(X509Certificate authority, PrivateKey key, String complaint) {
        if (!authority.isOf(key)) {
            throw new OpensslFailure(complaint)
                    .because(
                            authority.publicKey().family() == key.publicKey().family()
                                    ? "other-key"
                                    : "other-key-type");
        }
    }

    /** Takes over a request's extensions if -copy_extensions says so. */
    void copy(List<Extension> requested) {
        String choice = Ascii.toLowerCase(switches.text("copy_extensions", "none"));
        if (!List.of("none", "copy", "copyall").contains(choice)) {
            throw new OpensslFailure("Invalid extension copy option: " + choice);
        } else if (!choice.equals("none")) {
            requested.forEach(draft::with);
        }
    }

    void apply(ExtensionSettings settings) {
        settings.extensions(this).forEach(draft::with);
    }

    void setValidity() {
        long days = switches.number("days").orElse((long) DEFAULT_DAYS);
        long from = moment("not_before", "start").orElse(run.now());
        if (switches.has("not_after") && switches.has("days")) {
            run.tell("Warning: -not_after option overriding -days option");
        } else if (days > (Moments.LAST_MILLIS - run.now()) / DAY_MILLIS) {
            throw new OpensslFailure("Error setting notAfter certificate field");
        }
        long to = moment("not_after", "end").orElse(run.now() + days * DAY_MILLIS);
        if (to / 1000 < from / 1000) {
            throw new OpensslFailure("Error: end date before start date");
        }
        draft.valid(from, to);
    }

    private Optional<Long> moment(String option, String end) {
        return switches.find(option)
                .map(
                        text -> text.equals("today")
                                ? run.now()
                                : Moments.parse(text)
                                        .orElseThrow(
                                                () -> new OpensslFailure(
                                                        end
                                                                + " date is invalid, it should be \"today\" or have format [CC]YYMMDDHHMMSSZ")));
    }

    /** It gets the identifiers of both keys, unless it was told otherwise or signs itself. */
    X509Certificate sign(Digest digest) {
        settle(Extensions.subjectKey(subjectKey()));
        if (draft.find(Extension.authorityKeyIdentifier).isEmpty()) {
            draft.with(
                    Extensions.of(Extension.authorityKeyIdentifier, false, authorityKey(List.of("keyid", "issuer"))));
        }
        settle(draft.find(Extension.authorityKeyIdentifier).orElseThrow());
        return draft.signed(authority.map(X509Certificate::subject).orElse(draft.subject()), key, digest, run);
    }

    /** An empty value stands for "none". */
    private void settle(Extension usual) {
        Optional<Extension> given = draft.find(usual.getExtnId());
        if (given.isEmpty()) {
            draft.with(usual);
        } else if (Extensions.valueOf(given.get()).size() <= 2) {
            draft.without(usual.getExtnId());
        }
    }

    @Override
    public DistinguishedName subject() {
        return draft.subject();
    }

    @Override
    public Bytes subjectKey() {
        return draft.publicKey().identifier(run);
    }

    @Override
    public AuthorityKeyIdentifier authorityKey(List<String> demands) {
        boolean signsItself = authority.isEmpty() && key.publicKey().equals(draft.publicKey());
        boolean wantsKey = demands.contains("keyid:always") || (demands.contains("keyid") && !signsItself);
        Optional<Bytes> identifier = !wantsKey
                ? Optional.empty()
                : authority.isPresent()
                        ? authority.get().extensions().subjectKey()
                        : Optional.of(key.publicKey().identifier(run));
        boolean mayNameIssuer = demands.contains("issuer") || demands.contains("issuer:always");
        if (wantsKey && identifier.isEmpty() && (demands.contains("keyid:always") || !mayNameIssuer)) {
            throw OpensslFailure.of("no-issuer-key");
        }
        byte[] bytes = identifier.map(Bytes::toArray).orElse(null);
        if (!demands.contains("issuer:always") && !(mayNameIssuer && !signsItself && identifier.isEmpty())) {
            return new AuthorityKeyIdentifier(bytes);
        }
        DistinguishedName issuer = authority.map(X509Certificate::issuer).orElse(draft.subject());
        return new AuthorityKeyIdentifier(
                bytes,
                new GeneralNames(new GeneralName(GeneralName.directoryName, issuer.structure())),
                authority.map(X509Certificate::serial).orElse(draft.serial()));
    }
}
