package dev.kubesim.engine.apiserver.admission;

import dev.kubesim.engine.apiserver.Component;
import dev.kubesim.engine.apiserver.UserInfo;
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
    private static final UserInfo CONTROLLER =
            Component.controller("certificate-controller").user();

    @Override
    public boolean handles(Write write) {
        return write.kind().equals(Kinds.CERTIFICATE_SIGNING_REQUEST)
                && write.subresource().equals("approval");
    }

    @Override
    public void validate(JsonObject request, Write write) {
        String signer = request.object("spec").string("signerName");
        if (!permits("approve", signer, write)) {
            throw Writes.forbidden(
                    request,
                    write,
                    "user not permitted to approve requests with signerName " + GoStrings.quote(signer));
        }
    }

    static boolean permits(String verb, String signer, Write write) {
        // The roles of controllers are not among a lab's, and this one's would cover Kubernetes' own signers.
        if (write.user().equals(CONTROLLER) && signer.startsWith("kubernetes.io/")) {
            return true;
        }
        String wholeDomain = signer.substring(0, signer.indexOf('/') + 1) + "*";
        return Stream.of(signer, wholeDomain)
                .anyMatch(name -> Authorizer.decide(
                                new Access(write.user(), verb, write.kind().group(), "signers", "", "", name, ""),
                                write.store())
                        .allowed());
    }
}
