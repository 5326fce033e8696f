package dev.kubesim.engine.kubectl.describe;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.text.Work;

/** The table of describers. */
public final class Describers {
    private static final Describer GENERAL = new GeneralDescriber();

    private static final ImmutableMap<String, Describer> BY_KIND = ImmutableMap.<String, Describer>builder()
            .put("v1/Pod", new PodDescriber())
            .put("v1/Node", new NodeDescriber())
            .put("v1/Namespace", new NamespaceDescriber())
            .put("v1/Service", new ServiceDescriber())
            .put("v1/Endpoints", new EndpointsDescriber())
            .put("v1/ConfigMap", new ConfigMapDescriber())
            .put("v1/Secret", new SecretDescriber())
            .put("v1/ServiceAccount", new ServiceAccountDescriber())
            .put("v1/LimitRange", new LimitRangeDescriber())
            .put("v1/ResourceQuota", new ResourceQuotaDescriber())
            .put("v1/PersistentVolume", new PersistentVolumeDescriber())
            .put("v1/PersistentVolumeClaim", new ClaimDescriber())
            .put("v1/ReplicationController", new ReplicaSetDescriber())
            .put("apps/v1/ReplicaSet", new ReplicaSetDescriber())
            .put("apps/v1/Deployment", new DeploymentDescriber())
            .put("apps/v1/StatefulSet", new StatefulSetDescriber())
            .put("apps/v1/DaemonSet", new DaemonSetDescriber())
            .put("batch/v1/Job", new JobDescriber())
            .put("batch/v1/CronJob", new CronJobDescriber())
            .put("autoscaling/v2/HorizontalPodAutoscaler", new AutoscalerDescriber())
            .put("policy/v1/PodDisruptionBudget", new BudgetDescriber())
            .put("discovery.k8s.io/v1/EndpointSlice", new EndpointSliceDescriber())
            .put("networking.k8s.io/v1/Ingress", new IngressDescriber())
            .put("networking.k8s.io/v1/IngressClass", new IngressClassDescriber())
            .put("networking.k8s.io/v1/NetworkPolicy", new NetworkPolicyDescriber())
            .put("networking.k8s.io/v1/ServiceCIDR", new ServiceCidrDescriber())
            .put("networking.k8s.io/v1/IPAddress", new IpAddressDescriber())
            .put("storage.k8s.io/v1/StorageClass", new StorageClassDescriber())
            .put("storage.k8s.io/v1/VolumeAttributesClass", new VolumeAttributesClassDescriber())
            .put("storage.k8s.io/v1/CSINode", new CsiNodeDescriber())
            .put("scheduling.k8s.io/v1/PriorityClass", new PriorityClassDescriber())
            .put("certificates.k8s.io/v1/CertificateSigningRequest", new SigningRequestDescriber())
            .put("rbac.authorization.k8s.io/v1/Role", new RoleDescriber())
            .put("rbac.authorization.k8s.io/v1/ClusterRole", new RoleDescriber())
            .put("rbac.authorization.k8s.io/v1/RoleBinding", new RoleBindingDescriber())
            .put("rbac.authorization.k8s.io/v1/ClusterRoleBinding", new RoleBindingDescriber())
            .buildOrThrow();

    private Describers() {}

    /** The description, with its columns aligned. */
    public static String describe(JsonObject json, Lookup lookup, boolean showEvents) {
        Resource object = new Resource(json);
        Describer describer = requireNonNull(BY_KIND.getOrDefault(object.apiVersion() + "/" + object.kind(), GENERAL));
        Trees.charge(lookup.work(), json, 500, 20);
        Description out = new Description(lookup.work());
        describer.describe(object, out, lookup);
        if (showEvents && describer.showsEvents()) {
            EventSection.write(object, out, lookup);
        }
        return out.aligned();
    }

    /** A Pod template as {@code rollout history} shows it, with its tabs not yet aligned. */
    public static String podTemplate(JsonObject template, Work work) {
        Description out = new Description(work);
        PodSections.template(template, out);
        return out.toString();
    }
}
