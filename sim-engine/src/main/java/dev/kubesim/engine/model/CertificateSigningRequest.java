package dev.kubesim.engine.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.List;

/** A request for a certificate, and what became of it. */
public record CertificateSigningRequest(JsonObject json) implements KubeObject {
    public static final String CLIENT_SIGNER = "kubernetes.io/kube-apiserver-client";
    public static final String KUBELET_CLIENT_SIGNER = "kubernetes.io/kube-apiserver-client-kubelet";
    public static final String KUBELET_SERVING_SIGNER = "kubernetes.io/kubelet-serving";

    public String signerName() {
        return spec().string("signerName");
    }

    public List<String> usages() {
        return spec().strings("usages");
    }

    /** In PEM. */
    public String requestText() {
        return decoded(spec().string("request"));
    }

    /** In PEM; "" until it is issued. */
    public String certificateText() {
        return decoded(status().string("certificate"));
    }

    public boolean isIssued() {
        return !status().string("certificate").isEmpty();
    }

    public boolean has(String verdict) {
        return condition(verdict).isPresent();
    }

    private static String decoded(String encoded) {
        return new String(Base64.getMimeDecoder().decode(encoded), UTF_8);
    }
}
