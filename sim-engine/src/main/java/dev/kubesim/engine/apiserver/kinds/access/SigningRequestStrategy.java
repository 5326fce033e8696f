package dev.kubesim.engine.apiserver.kinds.access;

import com.google.common.base.Splitter;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.Hosts;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.kernel.Notices;
import dev.kubesim.engine.model.CertificateSigningRequest;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.pki.CertificateRequest;
import dev.kubesim.engine.pki.X509Certificate;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Pem;
import dev.kubesim.engine.text.Timestamps;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The rules of a CertificateSigningRequest.  */
public final class SigningRequestStrategy extends KindRules {
    private static final List<String> USAGES = List.of(
            "any",
            "cert sign",
            "client auth",
            "code signing",
            "content commitment",
            "crl sign",
            "data encipherment",
            "decipher only",
            "digital signature",
            "email protection",
            "encipher only",
            "ipsec end system",
            "ipsec tunnel",
            "ipsec user",
            "key agreement",
            "key encipherment",
            "microsoft sgc",
            "netscape sgc",
            "ocsp signing",
            "s/mime",
            "server auth",
            "signing",
            "timestamping");
    private static final String SHOWN_DATA = "<certificate data>";
    private static final List<String> VERDICTS = List.of("Approved", "Denied", "Failed");

    public SigningRequestStrategy() {
        super(Format.ANY);
    }

    /** The server says who asked, and the spec never changes after that. */
    @Override
    public JsonObject prepare(JsonObject request, Write write) {
        JsonObject old = write.old();
        if (old == null) {
            return request.with("status", JsonObject.EMPTY)
                    .update(
                            "spec",
                            spec -> spec.with("username", write.user().name())
                                    .withUnlessEmpty("groups", write.user().groups())
                                    .without("uid")
                                    .without("extra"));
        }
        JsonObject status = write.subresource().equals("approval")
                ? old.object("status")
                        .withUnlessEmpty("conditions", request.object("status").array("conditions"))
                : request.object("status");
        String now = Timestamps.format(write.store().now());
        return request.with("spec", old.object("spec"))
                .with(
                        "status",
                        status.updateEach(
                                "conditions",
                                condition -> condition
                                        .withDefault("lastUpdateTime", now)
                                        .withDefault("lastTransitionTime", now)));
    }

    @Override
    protected void check(Field root, Write write) {
        Field spec = root.at("spec");
        if (write.old() == null) {
            problemOf(new CertificateSigningRequest(root.object()), write)
                    .ifPresent(problem ->
                            spec.at("request").invalid(spec.at("request").value(), problem));
        }
        Set<String> usages = new TreeSet<>();
        spec.at("usages").require();
        for (Field usage : spec.at("usages").items()) {
            usage.oneOf(USAGES);
            usage.unique(usages);
        }
        signer(spec.at("signerName"));
        spec.at("expirationSeconds")
                .ifSet(seconds ->
                        seconds.atLeast(600, "may not specify a duration less than 600 seconds (10 minutes)"));
    }

    @Override
    protected void checkUpdate(Field root, JsonObject old, Write write) {
        checkStatus(root, old, write);
    }

    @Override
    protected void checkStatus(Field root, JsonObject old, Write write) {
        checkCertificate(root, new CertificateSigningRequest(old), write);
        Field conditions = root.at("status").at("conditions");
        Resource request = new Resource(root.object());
        if (request.condition("Approved").isPresent()
                && request.condition("Denied").isPresent()) {
            conditions.invalid(
                    request.conditions().get(conditions.size() - 1).type(),
                    "Approved and Denied conditions are mutually exclusive");
        }
        for (String verdict : VERDICTS) {
            boolean before = new Resource(old).condition(verdict).isPresent();
            if (before && request.condition(verdict).isEmpty()) {
                conditions.forbidden("updates may not remove a condition of type \"" + verdict + "\"");
            } else if (!before
                    && request.condition(verdict).isPresent()
                    && !verdict.equals("Failed")
                    && !write.subresource().equals("approval")) {
                conditions.forbidden("updates may not add a condition of type \"" + verdict + "\"");
            }
        }
    }

    private static Optional<String> problemOf(CertificateSigningRequest request, Write write) {
        Work work = write.kernel().meter();
        try {
            CertificateRequest parsed = CertificateRequest.read(request.requestText(), work);
            return parsed.isSignedByItsKey(work)
                    ? Optional.empty()
                    : Optional.of(
                            switch (parsed.publicKey().family()) {
                                case RSA -> "crypto/rsa: verification error";
                                case ELLIPTIC -> "x509: ECDSA verification failure";
                                default -> "x509: Ed25519 verification failure";
                            });
        } catch (NotSimulatedException lacking) {
            write.kernel().notices().told(String.valueOf(lacking.getMessage()));
            return Optional.of(Notices.PREFIX + lacking.getMessage());
        } catch (BadInputException unreadable) {
            return Optional.ofNullable(unreadable.getMessage());
        }
    }

    private static void checkCertificate(Field root, CertificateSigningRequest old, Write write) {
        Field certificate = root.at("status").at("certificate");
        String text = new CertificateSigningRequest(root.object()).certificateText();
        if (text.equals(old.certificateText())) {
            return;
        } else if (old.isIssued()) {
            certificate.forbidden("updates may not modify existing certificate content");
        }
        List<Pem> blocks = Pem.blocks(text, write.kernel().meter());
        Optional<Pem> other = blocks.stream()
                .filter(block -> !block.type().equals(Pem.CERTIFICATE))
                .findFirst();
        try {
            X509Certificate.readAll(text, write.kernel().meter());
            if (other.isPresent()) {
                certificate.invalid(
                        SHOWN_DATA,
                        "only CERTIFICATE PEM blocks are allowed, found "
                                + GoStrings.quote(other.get().type()));
            } else if (blocks.isEmpty() && !text.isEmpty()) {
                certificate.invalid(SHOWN_DATA, "must contain at least one CERTIFICATE PEM block");
            }
        } catch (BadInputException unreadable) {
            certificate.invalid(SHOWN_DATA, "x509: malformed certificate");
        }
    }

    private static void signer(Field name) {
        List<String> parts = Splitter.on('/').splitToList(name.text());
        if (name.is("kubernetes.io/legacy-unknown")) {
            name.invalid("the legacy signerName is not allowed via this API version");
        } else if (name.require() && parts.size() != 2) {
            name.invalid("must be a fully qualified domain and path of the form 'example.com/signer-name'");
        } else if (!name.isEmpty()) {
            Hosts.fullyQualified(name.holding(parts.get(0)));
            name.holding(parts.get(1)).check(Format.DNS_SUBDOMAIN);
        }
    }
}
