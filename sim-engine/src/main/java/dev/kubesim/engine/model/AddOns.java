package dev.kubesim.engine.model;

import com.google.common.collect.ImmutableSet;

/** The well-known extensions of Kubernetes. A lab has none of their definitions, and runs none of their controllers. */
public final class AddOns {
    private static final ImmutableSet<String> GROUPS = ImmutableSet.of(
            "argoproj.io",
            "autoscaling.k8s.io",
            "bitnami.com",
            "cert-manager.io",
            "cilium.io",
            "constraints.gatekeeper.sh",
            "crd.projectcalico.org",
            "external-secrets.io",
            "gateway.networking.k8s.io",
            "karpenter.sh",
            "keda.sh",
            "kyverno.io",
            "metallb.io",
            "monitoring.coreos.com",
            "networking.istio.io",
            "secrets-store.csi.x-k8s.io",
            "security.istio.io",
            "serving.knative.dev",
            "snapshot.storage.k8s.io",
            "tekton.dev",
            "templates.gatekeeper.sh",
            "traefik.io",
            "velero.io");

    private AddOns() {}

    public static boolean hasGroupOf(String apiVersion) {
        int slash = apiVersion.indexOf('/');
        return slash > 0 && GROUPS.contains(apiVersion.substring(0, slash));
    }
}
