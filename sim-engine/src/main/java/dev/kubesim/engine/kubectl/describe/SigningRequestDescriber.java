package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.Timestamps;

/** Describes a CertificateSigningRequest, without the subject that is encoded in its request. */
final class SigningRequestDescriber implements Describer {
    @Override
    public void describe(Resource request, Description out, Lookup lookup) {
        int seconds = request.spec().integer("expirationSeconds");
        out.identity(request)
                .field("Labels", Cells.labels(request.labels()))
                .field("Annotations", Cells.labels(request.annotations()))
                .time("CreationTimestamp", request.metadata().time("creationTimestamp"))
                .field("Requesting User", request.spec().get("username"))
                .optional("Signer", request.spec().get("signerName"))
                .optional("Requested Duration", seconds == 0 ? "" : Timestamps.humanDuration(seconds * 1000L))
                .field("Status", Cells.signingStatus(request))
                .field("Subject", "<not decoded by KubeSim>");
    }
}
