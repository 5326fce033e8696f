package dev.kubesim.engine.apiserver.admission;

import dev.kubesim.engine.apiserver.rules.AdmissionPlugin;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.model.CertificateSigningRequest;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.pki.CertificateRequest;
import dev.kubesim.engine.pki.NameAttribute;

/** Nobody may ask for a client's certificate that makes them a master. */
final class CertificateSubjectRestriction implements AdmissionPlugin {
    private static final String MASTERS = "system:masters";

    @Override
    public boolean handles(Write write) {
        return write.kind().equals(Kinds.CERTIFICATE_SIGNING_REQUEST) && write.operation() == Write.Operation.CREATE;
    }

    @Override
    public void validate(JsonObject object, Write write) {
        CertificateSigningRequest request = new CertificateSigningRequest(object);
        if (request.signerName().equals(CertificateSigningRequest.CLIENT_SIGNER)
                && CertificateRequest.read(request.requestText(), write.kernel().meter())
                        .subject()
                        .values(NameAttribute.ORGANIZATION)
                        .contains(MASTERS)) {
            throw Writes.forbidden(
                    object,
                    write,
                    "use of " + request.signerName() + " signer with " + MASTERS + " group is not allowed");
        }
    }
}
