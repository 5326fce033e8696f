package dev.kubesim.engine.program.sprig;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.template.GoList;
import dev.kubesim.engine.model.template.GoPrinting;
import dev.kubesim.engine.model.template.GoStruct;
import dev.kubesim.engine.model.template.TemplateCall;
import dev.kubesim.engine.pki.AltName;
import dev.kubesim.engine.pki.CertificateDraft;
import dev.kubesim.engine.pki.Curve;
import dev.kubesim.engine.pki.DistinguishedName;
import dev.kubesim.engine.pki.Extensions;
import dev.kubesim.engine.pki.KeyUsage;
import dev.kubesim.engine.pki.PrivateKey;
import dev.kubesim.engine.pki.Purpose;
import dev.kubesim.engine.pki.X509Certificate;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.IpAddress;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.RawText;
import dev.kubesim.engine.text.Texts;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.LongSupplier;

/** Sprig's keys and certificates, which are real ones, valid from the lab's time. */
final class CertificateFunctions {
    private static final String TYPE = "sprig.certificate";
    private static final long MILLIS_PER_DAY = 86_400_000;

    /** Go counts a duration in 64 bits of nanoseconds. */
    private static final long MOST_DAYS = 106_751;

    private final SprigHost host;

    private CertificateFunctions(SprigHost host) {
        this.host = host;
    }

    static void addTo(FunctionTable table, SprigHost host) {
        CertificateFunctions functions = new CertificateFunctions(host);
        table.add("genPrivateKey", "string", functions::privateKey);
        table.add("buildCustomCert", "string string", 20, CertificateFunctions::custom);
        functions.add(table, "genCA", "string int", functions::authority);
        functions.add(
                table,
                "genSelfSignedCert",
                "string list list int",
                (call, key) -> functions.leaf(call, key).selfSigned(key, call.budget()));
        functions.add(table, "genSignedCert", "string list list int " + TYPE, functions::signed);
    }

    private void add(
            FunctionTable table,
            String name,
            String signature,
            BiFunction<TemplateCall, PrivateKey, X509Certificate> make) {
        BiFunction<TemplateCall, PrivateKey, GoStruct> pair = (call, key) ->
                value(make.apply(call, key).pem().text(), key.traditionalPem().text(), call);
        table.add(
                name,
                signature,
                20,
                call -> pair.apply(call, PrivateKey.rsa(2048, host.random()::nextLong, call.budget())));
        table.add(
                name + "WithKey",
                signature + " string",
                20,
                call -> pair.apply(
                        call, readKey(call.string(call.count() - 1), "parsing private key: ", call.budget())));
    }

    private String privateKey(TemplateCall call) {
        LongSupplier random = host.random()::nextLong;
        return switch (call.string(0)) {
            case "", "rsa" ->
                PrivateKey.rsa(4096, random, call.budget()).traditionalPem().text();
            case "ecdsa" ->
                PrivateKey.elliptic(Curve.P256, random, call.budget())
                        .traditionalPem()
                        .text();
            case "ed25519" ->
                PrivateKey.ed25519(random, call.budget()).traditionalPem().text();
            case "dsa" -> throw new NotSimulatedException("DSA keys are not simulated");
            default -> "Unknown type " + call.string(0);
        };
    }

    private X509Certificate authority(TemplateCall call, PrivateKey key) {
        return draft(call.string(0), call.integer(1), key, true).selfSigned(key, call.budget());
    }

    private X509Certificate signed(TemplateCall call, PrivateKey key) {
        GoStruct authority = (GoStruct) call.any(4);
        X509Certificate issuer = readCertificate((String) authority.field("Cert"), call.budget());
        PrivateKey issuerKey = readKey((String) authority.field("Key"), "error parsing private key: ", call.budget());
        return leaf(call, key).signedBy(issuer, issuerKey, call.budget());
    }

    private CertificateDraft leaf(TemplateCall call, PrivateKey key) {
        List<AltName> names = new ArrayList<>();
        for (Object name : ((GoList) call.any(2)).items()) {
            names.add(AltName.dns(text(name, "error processing alternate dns name: ", call)));
        }
        for (Object item : ((GoList) call.any(1)).items()) {
            String address = text(item, "error parsing ip: ", call);
            if (IpAddress.parseStrictly(address).isEmpty()) {
                throw new BadInputException("error parsing ip: " + address);
            }
            names.add(AltName.ip(address));
        }
        CertificateDraft draft = draft(call.string(0), call.integer(3), key, false);
        return names.isEmpty() ? draft : draft.with(Extensions.altNames(false, names));
    }

    private CertificateDraft draft(String commonName, long days, PrivateKey key, boolean isAuthority) {
        if (days < -MOST_DAYS || days > MOST_DAYS) {
            throw new NotSimulatedException("a certificate for more than " + MOST_DAYS + " days is not simulated");
        } else if (!Texts.isWellFormed(commonName)) {
            throw new BadInputException("error creating certificate: asn1: string not valid UTF-8");
        }
        List<KeyUsage> usages = new ArrayList<>(List.of(KeyUsage.DIGITAL_SIGNATURE, KeyUsage.KEY_ENCIPHERMENT));
        if (isAuthority) {
            usages.add(KeyUsage.CERTIFICATE_SIGN);
        }
        return new CertificateDraft(DistinguishedName.ofCommonName(commonName), key.publicKey())
                .randomSerial(host.random()::nextLong)
                .valid(host.nowMillis(), host.nowMillis() + days * MILLIS_PER_DAY)
                .with(Extensions.keyUsage(true, usages))
                .with(Extensions.purposes(false, List.of(Purpose.SERVER, Purpose.CLIENT)))
                .with(Extensions.basicConstraints(true, isAuthority, -1));
    }

    private static String text(Object item, String refusal, TemplateCall call) {
        if (!(item instanceof String text)) {
            throw new BadInputException(refusal + GoPrinting.text(item, call.budget()) + " is not a string");
        }
        call.budget().allocate(500 + 20L * text.length());
        return Texts.wellFormed(text);
    }

    private static GoStruct custom(TemplateCall call) {
        String certificate = decoded(call.string(0), "certificate");
        String key = decoded(call.string(1), "private key");
        readCertificate(certificate, call.budget());
        readKey(key, "error parsing private key: ", call.budget());
        return value(certificate, key, call);
    }

    private static String decoded(String base64, String what) {
        try {
            return RawText.decode(EncodingFunctions.decodeBase64(base64));
        } catch (BadInputException e) {
            throw new BadInputException("unable to decode base64 " + what, e);
        }
    }

    private static X509Certificate readCertificate(String pem, Work work) {
        if (!pem.contains("-----BEGIN ")) {
            throw new BadInputException("unable to decode certificate");
        }
        return X509Certificate.read(pem, work);
    }

    private static PrivateKey readKey(String pem, String refusal, Work work) {
        if (!pem.contains("-----BEGIN ")) {
            throw new BadInputException(refusal + "no PEM data in input");
        }
        return PrivateKey.read(pem, work);
    }

    private static GoStruct value(String certificate, String key, TemplateCall call) {
        call.budget().allocate(2L * (certificate.length() + key.length()));
        return new GoStruct(
                TYPE,
                ImmutableMap.of("Cert", certificate, "Key", key),
                "{" + certificate + " " + key + "}",
                JsonObject.of("Cert", certificate, "Key", key));
    }
}
