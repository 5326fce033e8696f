package dev.kubesim.engine.apiserver.kinds;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.apiserver.kinds.access.BindingStrategy;
import dev.kubesim.engine.apiserver.kinds.access.PolicyBindingStrategy;
import dev.kubesim.engine.apiserver.kinds.access.PolicyStrategy;
import dev.kubesim.engine.apiserver.kinds.access.RoleStrategy;
import dev.kubesim.engine.apiserver.kinds.access.SigningRequestStrategy;
import dev.kubesim.engine.apiserver.kinds.access.WebhookConfigurationStrategy;
import dev.kubesim.engine.apiserver.kinds.core.ConfigMapStrategy;
import dev.kubesim.engine.apiserver.kinds.core.EventStrategy;
import dev.kubesim.engine.apiserver.kinds.core.LeaseStrategy;
import dev.kubesim.engine.apiserver.kinds.core.NamespaceStrategy;
import dev.kubesim.engine.apiserver.kinds.core.NodeStrategy;
import dev.kubesim.engine.apiserver.kinds.core.SecretStrategy;
import dev.kubesim.engine.apiserver.kinds.core.ServiceAccountStrategy;
import dev.kubesim.engine.apiserver.kinds.inert.ApiServiceStrategy;
import dev.kubesim.engine.apiserver.kinds.inert.FlowSchemaStrategy;
import dev.kubesim.engine.apiserver.kinds.inert.IpAddressStrategy;
import dev.kubesim.engine.apiserver.kinds.inert.PriorityLevelStrategy;
import dev.kubesim.engine.apiserver.kinds.inert.ServiceCidrStrategy;
import dev.kubesim.engine.apiserver.kinds.inert.StorageCapacityStrategy;
import dev.kubesim.engine.apiserver.kinds.inert.VolumeAttachmentStrategy;
import dev.kubesim.engine.apiserver.kinds.network.EndpointSliceStrategy;
import dev.kubesim.engine.apiserver.kinds.network.EndpointsStrategy;
import dev.kubesim.engine.apiserver.kinds.network.IngressClassStrategy;
import dev.kubesim.engine.apiserver.kinds.network.IngressStrategy;
import dev.kubesim.engine.apiserver.kinds.network.NetworkPolicyStrategy;
import dev.kubesim.engine.apiserver.kinds.network.ServiceStrategy;
import dev.kubesim.engine.apiserver.kinds.pod.PodStrategy;
import dev.kubesim.engine.apiserver.kinds.policy.AutoscalerStrategy;
import dev.kubesim.engine.apiserver.kinds.policy.DisruptionBudgetStrategy;
import dev.kubesim.engine.apiserver.kinds.policy.LimitRangeStrategy;
import dev.kubesim.engine.apiserver.kinds.policy.PriorityClassStrategy;
import dev.kubesim.engine.apiserver.kinds.policy.QuotaStrategy;
import dev.kubesim.engine.apiserver.kinds.policy.RuntimeClassStrategy;
import dev.kubesim.engine.apiserver.kinds.resource.DeviceClassStrategy;
import dev.kubesim.engine.apiserver.kinds.resource.ResourceClaimStrategy;
import dev.kubesim.engine.apiserver.kinds.resource.ResourceClaimTemplateStrategy;
import dev.kubesim.engine.apiserver.kinds.resource.ResourceSliceStrategy;
import dev.kubesim.engine.apiserver.kinds.storage.ClaimStrategy;
import dev.kubesim.engine.apiserver.kinds.storage.CsiDriverStrategy;
import dev.kubesim.engine.apiserver.kinds.storage.CsiNodeStrategy;
import dev.kubesim.engine.apiserver.kinds.storage.StorageClassStrategy;
import dev.kubesim.engine.apiserver.kinds.storage.VolumeAttributesClassStrategy;
import dev.kubesim.engine.apiserver.kinds.storage.VolumeStrategy;
import dev.kubesim.engine.apiserver.kinds.workload.ControllerRevisionStrategy;
import dev.kubesim.engine.apiserver.kinds.workload.CronJobStrategy;
import dev.kubesim.engine.apiserver.kinds.workload.DaemonSetStrategy;
import dev.kubesim.engine.apiserver.kinds.workload.DeploymentStrategy;
import dev.kubesim.engine.apiserver.kinds.workload.JobStrategy;
import dev.kubesim.engine.apiserver.kinds.workload.PodTemplateStrategy;
import dev.kubesim.engine.apiserver.kinds.workload.ReplicaSetStrategy;
import dev.kubesim.engine.apiserver.kinds.workload.ReplicationControllerStrategy;
import dev.kubesim.engine.apiserver.kinds.workload.StatefulSetStrategy;
import dev.kubesim.engine.apiserver.rules.Strategy;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.model.Kind;

/** The rules of every kind, by resource. */
public final class Strategies {
    private static final Strategy METADATA_ONLY = new MetadataOnly();

    private static final ImmutableMap<String, Strategy> BY_RESOURCE = ImmutableMap.<String, Strategy>builder()
            .put("configmaps", new ConfigMapStrategy())
            .put("endpoints", new EndpointsStrategy())
            .put("events", new EventStrategy())
            .put("limitranges", new LimitRangeStrategy())
            .put("namespaces", new NamespaceStrategy())
            .put("nodes", new NodeStrategy())
            .put("persistentvolumeclaims", new ClaimStrategy())
            .put("persistentvolumes", new VolumeStrategy())
            .put("pods", new PodStrategy())
            .put("podtemplates", new PodTemplateStrategy())
            .put("replicationcontrollers", new ReplicationControllerStrategy())
            .put("resourcequotas", new QuotaStrategy())
            .put("secrets", new SecretStrategy())
            .put("serviceaccounts", new ServiceAccountStrategy())
            .put("services", new ServiceStrategy())
            .put("mutatingwebhookconfigurations.admissionregistration.k8s.io", new WebhookConfigurationStrategy())
            .put("validatingadmissionpolicies.admissionregistration.k8s.io", new PolicyStrategy())
            .put("validatingadmissionpolicybindings.admissionregistration.k8s.io", new PolicyBindingStrategy())
            .put("validatingwebhookconfigurations.admissionregistration.k8s.io", new WebhookConfigurationStrategy())
            .put("apiservices.apiregistration.k8s.io", new ApiServiceStrategy())
            .put("controllerrevisions.apps", new ControllerRevisionStrategy())
            .put("daemonsets.apps", new DaemonSetStrategy())
            .put("deployments.apps", new DeploymentStrategy())
            .put("replicasets.apps", new ReplicaSetStrategy())
            .put("statefulsets.apps", new StatefulSetStrategy())
            .put("horizontalpodautoscalers.autoscaling", new AutoscalerStrategy())
            .put("cronjobs.batch", new CronJobStrategy())
            .put("jobs.batch", new JobStrategy())
            .put("certificatesigningrequests.certificates.k8s.io", new SigningRequestStrategy())
            .put("leases.coordination.k8s.io", new LeaseStrategy())
            .put("endpointslices.discovery.k8s.io", new EndpointSliceStrategy())
            .put("flowschemas.flowcontrol.apiserver.k8s.io", new FlowSchemaStrategy())
            .put("prioritylevelconfigurations.flowcontrol.apiserver.k8s.io", new PriorityLevelStrategy())
            .put("ingressclasses.networking.k8s.io", new IngressClassStrategy())
            .put("ingresses.networking.k8s.io", new IngressStrategy())
            .put("ipaddresses.networking.k8s.io", new IpAddressStrategy())
            .put("networkpolicies.networking.k8s.io", new NetworkPolicyStrategy())
            .put("servicecidrs.networking.k8s.io", new ServiceCidrStrategy())
            .put("runtimeclasses.node.k8s.io", new RuntimeClassStrategy())
            .put("poddisruptionbudgets.policy", new DisruptionBudgetStrategy())
            .put("clusterrolebindings.rbac.authorization.k8s.io", new BindingStrategy())
            .put("clusterroles.rbac.authorization.k8s.io", new RoleStrategy())
            .put("rolebindings.rbac.authorization.k8s.io", new BindingStrategy())
            .put("roles.rbac.authorization.k8s.io", new RoleStrategy())
            .put("deviceclasses.resource.k8s.io", new DeviceClassStrategy())
            .put("resourceclaims.resource.k8s.io", new ResourceClaimStrategy())
            .put("resourceclaimtemplates.resource.k8s.io", new ResourceClaimTemplateStrategy())
            .put("resourceslices.resource.k8s.io", new ResourceSliceStrategy())
            .put("priorityclasses.scheduling.k8s.io", new PriorityClassStrategy())
            .put("csidrivers.storage.k8s.io", new CsiDriverStrategy())
            .put("csinodes.storage.k8s.io", new CsiNodeStrategy())
            .put("csistoragecapacities.storage.k8s.io", new StorageCapacityStrategy())
            .put("storageclasses.storage.k8s.io", new StorageClassStrategy())
            .put("volumeattachments.storage.k8s.io", new VolumeAttachmentStrategy())
            .put("volumeattributesclasses.storage.k8s.io", new VolumeAttributesClassStrategy())
            .buildOrThrow();

    private Strategies() {}

    /** A kind with no rules of its own, such as a custom one, gets those of metadata. */
    public static Strategy of(Kind<?> kind) {
        return BY_RESOURCE.getOrDefault(kind.resource(), METADATA_ONLY);
    }

    public static boolean hasOwnRules(Kind<?> kind) {
        return BY_RESOURCE.containsKey(kind.resource());
    }

    private static final class MetadataOnly extends KindRules {
        MetadataOnly() {
            super(Format.DNS_SUBDOMAIN);
        }
    }
}
