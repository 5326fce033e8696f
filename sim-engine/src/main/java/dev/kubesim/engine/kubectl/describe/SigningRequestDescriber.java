package dev.kubesim.engine.kubectl.describe;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.model.CertificateSigningRequest;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.pki.AltName;
import dev.kubesim.engine.pki.CertificateRequest;
import dev.kubesim.engine.pki.NameAttribute;
import dev.kubesim.engine.text.Timestamps;
import java.util.List;

/** Describes a CertificateSigningRequest, with what is encoded in its request. */
final class SigningRequestDescriber implements Describer {
    private static final ImmutableMap<String, NameAttribute> LISTED = ImmutableMap.of(
            "Organization", NameAttribute.ORGANIZATION,
            "Organizational Unit", NameAttribute.UNIT,
            "Country", NameAttribute.COUNTRY,
            "Locality", NameAttribute.LOCALITY,
            "Province", NameAttribute.STATE,
            "StreetAddress", NameAttribute.STREET,
            "PostalCode", NameAttribute.POSTAL_CODE);
    private static final ImmutableMap<String, AltName.Form> FORMS = ImmutableMap.of(
            "DNS Names",
            AltName.Form.DNS,
            "Email Addresses",
            AltName.Form.EMAIL,
            "URIs",
            AltName.Form.URI,
            "IP Addresses",
            AltName.Form.IP);

    @Override
    public void describe(Resource object, Description out, Lookup lookup) {
        CertificateSigningRequest request = new CertificateSigningRequest(object.json());
        CertificateRequest parsed = CertificateRequest.read(request.requestText(), out.work());
        int seconds = request.spec().integer("expirationSeconds");
        out.identity(request)
                .field("Labels", Cells.labels(request.labels()))
                .field("Annotations", Cells.labels(request.annotations()))
                .time("CreationTimestamp", request.metadata().time("creationTimestamp"))
                .field("Requesting User", request.spec().get("username"))
                .optional("Signer", request.signerName())
                .optional("Requested Duration", seconds == 0 ? "" : Timestamps.humanDuration(seconds * 1000L))
                .field("Status", Cells.signingStatus(request))
                .line("Subject:");
        Description inner = out.indentedBy("\t")
                .field("Common Name", parsed.subject().commonName())
                .field("Serial Number", parsed.subject().last(NameAttribute.SERIAL));
        LISTED.forEach((title, type) -> list(inner, title, parsed.subject().values(type)));
        if (FORMS.values().stream()
                .anyMatch(form -> !parsed.extensions().namesOf(form).isEmpty())) {
            out.line("Subject Alternative Names:");
            FORMS.forEach(
                    (title, form) -> list(inner, title, parsed.extensions().namesOf(form)));
        }
    }

    private static void list(Description out, String title, List<String> values) {
        if (!values.isEmpty()) {
            out.list(title, values);
        }
    }
}
