package dev.kubesim.engine.apiserver.admission;

import dev.kubesim.engine.apiserver.rbac.Authorizer;
import dev.kubesim.engine.apiserver.rules.Access;
import dev.kubesim.engine.apiserver.rules.AdmissionPlugin;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.text.GoStrings;
import java.util.stream.Stream;

/** To approve a signing request, a user needs that right on its signer. */
final class CertificateApproval implements AdmissionPlugin {
    @Override
    public boolean handles(Write write) {
        return write.kind().equals(Kinds.CERTIFICATE_SIGNING_REQUEST)
                && write.subresource().equals("approval");
    }

    @Override
    public void validate(JsonObject request, Write write) {
        String signer = request.object("spec").string("signerName");
        String wholeDomain = signer.substring(0, signer.indexOf('/') + 1) + "*";
        if (Stream.of(signer, wholeDomain)
                .noneMatch(name -> Authorizer.decide(
                                new Access(write.user(), "approve", write.kind().group(), "signers", "", "", name, ""),
                                write.store())
                        .allowed())) {
            throw Writes.forbidden(
                    request,
                    write,
                    "user not permitted to approve requests with signerName " + GoStrings.quote(signer));
        }
    }
}
