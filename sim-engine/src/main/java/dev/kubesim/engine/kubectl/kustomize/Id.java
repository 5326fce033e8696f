package dev.kubesim.engine.kubectl.kustomize;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.KubeObject;
import java.util.List;

/** What tells one object of a build from another, or, with some parts empty, selects several. */
record Id(String group, String version, String kind, String name, String namespace) {
    /** Kustomize asks no server, and takes every kind that it does not know for a namespaced one. */
    private static final ImmutableSet<String> CLUSTER_SCOPED = ImmutableSet.of(
            "ComponentStatus.",
            "Namespace.",
            "Node.",
            "PersistentVolume.",
            "MutatingWebhookConfiguration.admissionregistration.k8s.io",
            "ValidatingWebhookConfiguration.admissionregistration.k8s.io",
            "CustomResourceDefinition.apiextensions.k8s.io",
            "APIService.apiregistration.k8s.io",
            "CertificateSigningRequest.certificates.k8s.io",
            "IngressClass.networking.k8s.io",
            "RuntimeClass.node.k8s.io",
            "ClusterRole.rbac.authorization.k8s.io",
            "ClusterRoleBinding.rbac.authorization.k8s.io",
            "PriorityClass.scheduling.k8s.io",
            "CSIDriver.storage.k8s.io",
            "CSINode.storage.k8s.io",
            "StorageClass.storage.k8s.io",
            "VolumeAttachment.storage.k8s.io");

    static Id of(KubeObject object) {
        Cut api = Cut.at('/', object.apiVersion());
        return new Id(
                api.found() ? api.before() : "",
                api.found() ? api.after() : api.before(),
                object.kind(),
                object.name(),
                object.namespace());
    }

    /** The target of a patch, or the source or target of a replacement. */
    static Id selectedBy(JsonObject selector) {
        return new Id(
                selector.string("group"),
                selector.string("version"),
                selector.string("kind"),
                selector.string("name"),
                selector.string("namespace"));
    }

    /** "Deployment", "v1/Pod" or "apps//StatefulSet". What is left out may be anything. */
    static Id ofType(String text) {
        List<String> parts = Lists.reverse(Splitter.on('/').splitToList("//" + text));
        return new Id(parts.get(2), parts.get(1), parts.get(0), "", "");
    }

    boolean isClusterScoped() {
        return version.startsWith("v1") && CLUSTER_SCOPED.contains(kind + "." + group);
    }

    /** No namespace is the same as "default". */
    String effectiveNamespace() {
        return isClusterScoped() ? "_non_namespaceable_" : namespace.isEmpty() ? "default" : namespace;
    }

    boolean sharesNamespaceWith(Id other) {
        return effectiveNamespace().equals(other.effectiveNamespace());
    }

    boolean isSameAs(Id other) {
        return name.equals(other.name)
                && kind.equals(other.kind)
                && group.equals(other.group)
                && version.equals(other.version)
                && sharesNamespaceWith(other);
    }

    boolean isSelectedBy(Id selector) {
        return fits(selector.kind, kind)
                && fits(selector.group, group)
                && fits(selector.version, version)
                && fits(selector.name, name)
                && (selector.namespace.isEmpty() || sharesNamespaceWith(selector));
    }

    private static boolean fits(String wanted, String actual) {
        return wanted.isEmpty() || wanted.equals(actual);
    }

    /** "Deployment.v1.apps". */
    String type() {
        return shown(kind, "[noKind]") + "." + shown(version, "[noVer]") + "." + shown(group, "[noGrp]");
    }

    /** "Deployment.v1.apps/web.[noNs]". */
    @Override
    public String toString() {
        return type() + "/" + shown(name, "[noName]") + "." + shown(namespace, "[noNs]");
    }

    private static String shown(String part, String absent) {
        return part.isEmpty() ? absent : part;
    }
}
