# The class of each field of a Pod, a Service, an Ingress and a claim, by its type in Kubernetes' schema.
#
#   modelled       The lab does what a cluster does.
#   noEffect       A learner sees no difference on the lab's kind of node: Linux without SELinux, with 1.34's default gates.
#   noticedInUse   The kubelet, or a client, gives a notice when a value that is not modelled comes to matter.
#   noticed        The object gets "FIELD is not simulated: " and the text. A rule with "when", a pattern, is for those values
#                  alone, and the others are modelled. One with "at" and "key" is for the keys of a map. "as" renames the field.
#
# What lies under a field that has no effect, or that is noticed whatever its value, has its class.

ObjectMeta:
  modelled: [name, generateName, namespace, uid, resourceVersion, generation, creationTimestamp, deletionTimestamp,
             deletionGracePeriodSeconds, labels, annotations, ownerReferences, finalizers, managedFields]
  noEffect: [selfLink]
OwnerReference: {modelled: [apiVersion, kind, name, uid, controller, blockOwnerDeletion]}
ManagedFieldsEntry: {modelled: [manager, operation, apiVersion, time, fieldsType, fieldsV1, subresource]}
LabelSelector: {modelled: [matchLabels, matchExpressions]}
LabelSelectorRequirement: {modelled: [key, operator, values]}
LocalObjectReference: {modelled: [name]}

Pod:
  modelled: [kind, apiVersion, spec, status]
  noticed: &podMetadata
    metadata: {at: annotations, key: 'kubernetes\.io/(in|e)gress-bandwidth', says: traffic is not shaped}
PodTemplateSpec:
  modelled: [spec]
  noticed: *podMetadata
PodSpec:
  modelled: [volumes, initContainers, containers, ephemeralContainers, restartPolicy, terminationGracePeriodSeconds,
             activeDeadlineSeconds, dnsPolicy, nodeSelector, serviceAccountName, serviceAccount, automountServiceAccountToken,
             nodeName, hostNetwork, hostPID, shareProcessNamespace, securityContext, imagePullSecrets, hostname, subdomain,
             affinity, schedulerName, tolerations, hostAliases, priorityClassName, priority, dnsConfig, readinessGates,
             runtimeClassName, enableServiceLinks, preemptionPolicy, overhead, topologySpreadConstraints, setHostnameAsFQDN, os,
             schedulingGates, resourceClaims, resources]
  noEffect: [hostnameOverride]
  noticed:
    hostIPC: {when: 'true', says: the Pod shares neither /dev/shm nor any other IPC with its node}
    hostUsers: {when: 'false', says: "the Pod has no user namespace, so its users are the node's"}
HostAlias: {modelled: [ip, hostnames]}
PodDNSConfig: {modelled: [nameservers, searches, options]}
PodDNSConfigOption:
  modelled: [value]
  noticed:
    name: {when: timeout|attempts|rotate|use-vc|no-tld-query, says: "it is in resolv.conf, but only ndots is followed"}
PodReadinessGate: {modelled: [conditionType]}
PodOS: {modelled: [name]}
PodSchedulingGate: {modelled: [name]}
PodResourceClaim: {modelled: [name, resourceClaimName, resourceClaimTemplateName]}

Affinity: {modelled: [nodeAffinity, podAffinity, podAntiAffinity]}
NodeAffinity: &affinity {modelled: [requiredDuringSchedulingIgnoredDuringExecution, preferredDuringSchedulingIgnoredDuringExecution]}
PodAffinity: *affinity
PodAntiAffinity: *affinity
NodeSelector: {modelled: [nodeSelectorTerms]}
NodeSelectorTerm: {modelled: [matchExpressions, matchFields]}
NodeSelectorRequirement: {modelled: [key, operator, values]}
PreferredSchedulingTerm: {modelled: [weight, preference]}
PodAffinityTerm: {modelled: [labelSelector, namespaces, topologyKey, namespaceSelector, matchLabelKeys, mismatchLabelKeys]}
WeightedPodAffinityTerm: {modelled: [weight, podAffinityTerm]}
Toleration: {modelled: [key, operator, value, effect, tolerationSeconds]}
TopologySpreadConstraint:
  modelled: [maxSkew, topologyKey, whenUnsatisfiable, labelSelector, minDomains, nodeAffinityPolicy, nodeTaintsPolicy, matchLabelKeys]

Container:
  modelled: [name, command, args, workingDir, ports, envFrom, env, resources, resizePolicy, restartPolicy, volumeMounts,
             livenessProbe, readinessProbe, startupProbe, lifecycle, terminationMessagePath, terminationMessagePolicy,
             imagePullPolicy, securityContext, stdin, stdinOnce, tty]
  noticed:
    image:
      when: '(.*/)?bitnami/(nginx|redis)([:@].*)?'
      as: Bitnami's packaging
      says: its scripts, variables and folders are missing, and the image runs as its server's official one does
  noEffect: [restartPolicyRules]
  noticedInUse: [volumeDevices]
EphemeralContainer:
  modelled: [name, image, command, args, workingDir, ports, envFrom, env, resources, resizePolicy, restartPolicy, volumeMounts,
             livenessProbe, readinessProbe, startupProbe, lifecycle, terminationMessagePath, terminationMessagePolicy,
             imagePullPolicy, securityContext, stdin, stdinOnce, tty, targetContainerName]
  noEffect: [restartPolicyRules]
  noticedInUse: [volumeDevices]
ContainerPort: {modelled: [name, hostPort, containerPort, protocol, hostIP]}
EnvFromSource: {modelled: [prefix, configMapRef, secretRef]}
ConfigMapEnvSource: {modelled: [name, optional]}
SecretEnvSource: {modelled: [name, optional]}
EnvVar: {modelled: [name, value, valueFrom]}
EnvVarSource:
  modelled: [fieldRef, resourceFieldRef, configMapKeyRef, secretKeyRef]
  noEffect: [fileKeyRef]
ObjectFieldSelector: {modelled: [apiVersion, fieldPath]}
ResourceFieldSelector: {modelled: [containerName, resource, divisor]}
ConfigMapKeySelector: {modelled: [name, key, optional]}
SecretKeySelector: {modelled: [name, key, optional]}
ResourceRequirements: {modelled: [limits, requests, claims]}
ResourceClaim: {modelled: [name, request]}
ContainerResizePolicy: {modelled: [resourceName, restartPolicy]}
VolumeMount:
  modelled: [name, readOnly, recursiveReadOnly, mountPath, subPath, subPathExpr]
  # No process of a lab mounts anything: mount gives a notice.
  noEffect: [mountPropagation]
Probe:
  modelled: [exec, httpGet, tcpSocket, grpc, initialDelaySeconds, timeoutSeconds, periodSeconds, successThreshold, failureThreshold,
             terminationGracePeriodSeconds]
ExecAction: {modelled: [command]}
HTTPGetAction: {modelled: [host, path, port, scheme, httpHeaders]}
HTTPHeader: {modelled: [name, value]}
TCPSocketAction: {modelled: [host, port]}
GRPCAction:
  modelled: [port]
  noticed:
    service: a port that speaks gRPC passes the probe for every service
Lifecycle:
  modelled: [postStart, preStop]
  noEffect: [stopSignal]
LifecycleHandler: {modelled: [exec, httpGet, tcpSocket, sleep]}
SleepAction: {modelled: [seconds]}

PodSecurityContext:
  modelled: [runAsUser, runAsGroup, runAsNonRoot, supplementalGroups, supplementalGroupsPolicy, fsGroup, sysctls, seccompProfile,
             appArmorProfile, fsGroupChangePolicy]
  noEffect: [seLinuxOptions, seLinuxChangePolicy, windowsOptions]
SecurityContext:
  modelled: [capabilities, privileged, runAsUser, runAsGroup, runAsNonRoot, readOnlyRootFilesystem, allowPrivilegeEscalation,
             seccompProfile, appArmorProfile]
  noEffect: [seLinuxOptions, windowsOptions]
  noticed:
    procMount: {when: Unmasked, says: /proc is the same as under Default}
Capabilities: {modelled: [add, drop]}
SeccompProfile: {modelled: [type], noticedInUse: [localhostProfile]}
AppArmorProfile: {modelled: [type, localhostProfile]}
Sysctl: {modelled: [name, value]}

Volume:
  modelled: [name, hostPath, emptyDir, secret, persistentVolumeClaim, downwardAPI, configMap, projected, ephemeral]
  noEffect: [image]
  noticed:
    nfs: any server is taken to exist and to export any path, which starts empty
  noticedInUse: [csi, awsElasticBlockStore, azureDisk, azureFile, cephfs, cinder, fc, flexVolume, flocker, gcePersistentDisk, gitRepo,
                 glusterfs, iscsi, photonPersistentDisk, portworxVolume, quobyte, rbd, scaleIO, storageos, vsphereVolume]
HostPathVolumeSource: {modelled: [path, type]}
EmptyDirVolumeSource: {modelled: [medium, sizeLimit]}
SecretVolumeSource: {modelled: [secretName, items, defaultMode, optional]}
ConfigMapVolumeSource: {modelled: [name, items, defaultMode, optional]}
KeyToPath: {modelled: [key, path, mode]}
PersistentVolumeClaimVolumeSource: {modelled: [claimName, readOnly]}
DownwardAPIVolumeSource: {modelled: [items, defaultMode]}
DownwardAPIVolumeFile: {modelled: [path, fieldRef, resourceFieldRef, mode]}
ProjectedVolumeSource: {modelled: [sources, defaultMode]}
VolumeProjection:
  modelled: [secret, downwardAPI, configMap, serviceAccountToken]
  noEffect: [clusterTrustBundle, podCertificate]
SecretProjection: {modelled: [name, items, optional]}
ConfigMapProjection: {modelled: [name, items, optional]}
DownwardAPIProjection: {modelled: [items]}
ServiceAccountTokenProjection: {modelled: [audience, expirationSeconds, path]}
EphemeralVolumeSource: {modelled: [volumeClaimTemplate]}
PersistentVolumeClaimTemplate: {modelled: [metadata, spec]}

PodStatus:
  modelled: [observedGeneration, phase, conditions, message, reason, nominatedNodeName, hostIP, hostIPs, podIP, podIPs, startTime,
             initContainerStatuses, containerStatuses, qosClass, ephemeralContainerStatuses, resourceClaimStatuses]
  noEffect: [resize, extendedResourceClaimStatus]
PodCondition: {modelled: [type, observedGeneration, status, lastProbeTime, lastTransitionTime, reason, message]}
HostIP: {modelled: [ip]}
PodIP: {modelled: [ip]}
ContainerStatus:
  modelled: [name, state, lastState, ready, restartCount, image, imageID, containerID, started, allocatedResources, resources,
             volumeMounts, user]
  noEffect: [allocatedResourcesStatus, stopSignal]
ContainerState: {modelled: [waiting, running, terminated]}
ContainerStateWaiting: {modelled: [reason, message]}
ContainerStateRunning: {modelled: [startedAt]}
ContainerStateTerminated:
  modelled: [exitCode, reason, message, startedAt, finishedAt, containerID]
  noEffect: [signal]
VolumeMountStatus: {modelled: [name, mountPath, readOnly, recursiveReadOnly]}
ContainerUser: {modelled: [linux]}
LinuxContainerUser: {modelled: [uid, gid, supplementalGroups]}
PodResourceClaimStatus: {modelled: [name, resourceClaimName]}

Service:
  modelled: [kind, apiVersion, spec, status]
  noticed:
    metadata:
      - {at: annotations, key: 'service\.kubernetes\.io/topology-(mode|aware-hints)', says: endpoints of every zone are used alike}
      - at: annotations
        key: '(service\.(alpha|beta)\.kubernetes\.io|cloud\.google\.com|networking\.gke\.io|metallb\.(io|universe\.tf))/.*'
        says: a lab's load balancers take no annotations
ServiceSpec:
  modelled: [ports, selector, clusterIP, clusterIPs, type, externalIPs, sessionAffinity, loadBalancerIP, externalName,
             externalTrafficPolicy, healthCheckNodePort, publishNotReadyAddresses, sessionAffinityConfig, ipFamilies, ipFamilyPolicy,
             allocateLoadBalancerNodePorts, loadBalancerClass, internalTrafficPolicy, loadBalancerSourceRanges, trafficDistribution]
ServicePort: {modelled: [name, protocol, appProtocol, port, targetPort, nodePort]}
SessionAffinityConfig: {modelled: [clientIP]}
ClientIPConfig: {modelled: [timeoutSeconds]}
ServiceStatus:
  modelled: [loadBalancer]
  noEffect: [conditions]
LoadBalancerStatus: {modelled: [ingress]}
LoadBalancerIngress:
  modelled: [ip, ipMode]
  noEffect: [hostname, ports]

Ingress:
  modelled: [kind, apiVersion, spec, status]
  noticed:
    metadata:
      - {at: annotations, key: 'cert-manager\.io/.*|kubernetes\.io/tls-acme', says: nothing issues a certificate}
      - at: annotations
        key: 'nginx\.ingress\.kubernetes\.io/backend-protocol'
        when: '(?i)AUTO_HTTP|GRPCS?|FCGI'
        says: a backend is spoken to in HTTP or HTTPS
IngressSpec: {modelled: [ingressClassName, defaultBackend, tls, rules]}
IngressBackend:
  modelled: [service]
  noticed:
    resource: only a Service can be a backend
IngressServiceBackend: {modelled: [name, port]}
ServiceBackendPort: {modelled: [name, number]}
IngressTLS: {modelled: [hosts, secretName]}
IngressRule: {modelled: [host, http]}
HTTPIngressRuleValue: {modelled: [paths]}
HTTPIngressPath: {modelled: [path, pathType, backend]}
IngressStatus: {modelled: [loadBalancer]}
IngressLoadBalancerStatus: {modelled: [ingress]}
IngressLoadBalancerIngress:
  modelled: [ip]
  noEffect: [hostname, ports]

PersistentVolumeClaim: {modelled: [kind, apiVersion, metadata, spec, status]}
PersistentVolumeClaimSpec:
  modelled: [accessModes, selector, resources, volumeName, storageClassName]
  noticedInUse: [volumeMode]
  noticed:
    dataSource: &noCopies {as: a data source, says: "volumes are neither cloned nor restored, so none is provisioned"}
    dataSourceRef: *noCopies
    volumeAttributesClassName: no driver applies the class
VolumeResourceRequirements:
  modelled: [requests]
  noEffect: [limits]
PersistentVolumeClaimStatus:
  modelled: [phase, accessModes, capacity]
  # What a CSI driver reports while it changes a volume, which the lab's provisioner does at once.
  noEffect: [conditions, allocatedResources, allocatedResourceStatuses, currentVolumeAttributesClassName, modifyVolumeStatus]
