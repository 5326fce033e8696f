package dev.kubesim.engine.apiserver.admission;

import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.apiserver.rules.AdmissionPlugin;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.text.GoStrings;

/** To give a signing request its certificate, or to fail it, a user needs that right on its signer. */
final class CertificateSigning implements AdmissionPlugin {

    @Override
    public boolean handles(Write write) {
        return write.kind().equals(Kinds.CERTIFICATE_SIGNING_REQUEST)
                && write.subresource().equals("status");
    }

    @Override
    public void validate(JsonObject request, Write write) {
        String signer = request.object("spec").string("signerName");
        boolean isChanged =
                !request.object("status").equals(requireNonNull(write.old()).object("status"));

        if (isChanged && !CertificateApproval.permits("sign", signer, write)) {
            throw Writes.forbidden(
                    request, write, "user not permitted to sign requests with signerName " + GoStrings.quote(signer));
        }
    }
}
