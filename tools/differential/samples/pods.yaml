apiVersion: v1
kind: Pod
metadata:
  name: containers
  labels: {app: shop, example.com/tier: web}
  annotations: {example.com/note: hello, controller.kubernetes.io/pod-deletion-cost: "5"}
  finalizers: [example.com/keep]
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 20
  activeDeadlineSeconds: 6000
  serviceAccountName: default
  imagePullSecrets: [{name: registry}]
  resourceClaims: [{name: gpu, resourceClaimName: shared}, {name: nic, resourceClaimTemplateName: fast}]
  initContainers:
  - {name: setup, image: "busybox:1.36", command: [sh, -c, "true"], resources: {limits: {cpu: 100m}}}
  - name: proxy
    image: envoyproxy/envoy:v1.31.0
    restartPolicy: Always
    startupProbe: {grpc: {port: 9901}, failureThreshold: 30}
    lifecycle: {preStop: {sleep: {seconds: 5}}}
  containers:
  - name: web
    image: nginx:1.27
    imagePullPolicy: IfNotPresent
    workingDir: /srv
    terminationMessagePolicy: FallbackToLogsOnError
    ports:
    - {name: http, containerPort: 80, protocol: TCP, hostPort: 8080}
    - {name: dns, containerPort: 53, protocol: UDP, hostPort: 53, hostIP: 127.0.0.1}
    env:
    - {name: MODE, value: live}
    - {name: NODE, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: spec.nodeName}}}
    - {name: APP, valueFrom: {fieldRef: {fieldPath: "metadata.labels['app']"}}}
    - {name: MEMORY, valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: 1Mi}}}
    - {name: LEVEL, valueFrom: {configMapKeyRef: {name: settings, key: level, optional: true}}}
    - {name: PASSWORD, valueFrom: {secretKeyRef: {name: login, key: password}}}
    envFrom: [{prefix: APP_, configMapRef: {name: settings}}, {secretRef: {name: login}}]
    resources:
      requests: {cpu: 250m, memory: 64Mi, ephemeral-storage: 1Gi}
      limits: {cpu: "1", memory: 128Mi, example.com/gpu: "1", hugepages-2Mi: 4Mi}
      claims: [{name: gpu}, {name: nic, request: first}]
    resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}, {resourceName: memory, restartPolicy: RestartContainer}]
    livenessProbe:
      httpGet: {path: /healthz, port: http, scheme: HTTP, httpHeaders: [{name: X-Probe, value: live}]}
      initialDelaySeconds: 3
      successThreshold: 1
      terminationGracePeriodSeconds: 5
    readinessProbe: {tcpSocket: {port: 80}, periodSeconds: 5, timeoutSeconds: 2, successThreshold: 2}
    lifecycle: {postStart: {exec: {command: [touch, /tmp/up]}}, preStop: {httpGet: {port: 80}}}
  - {name: cache, image: redis, stdin: true, tty: true, ports: [{name: redis, containerPort: 6379}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: placement
  labels: {app: shop, release: blue}
  ownerReferences: [{apiVersion: v1, kind: Namespace, name: default, uid: unknown, controller: true}]
spec:
  schedulerName: other
  priorityClassName: system-cluster-critical
  preemptionPolicy: PreemptLowerPriority
  schedulingGates: [{name: example.com/quota}, {name: example.com/approval}]
  readinessGates: [{conditionType: example.com/registered}]
  nodeSelector: {disk: ssd, beta.kubernetes.io/os: linux}
  tolerations:
  - {key: dedicated, operator: Equal, value: shop, effect: NoSchedule}
  - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 30}
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchExpressions: [{key: zone, operator: In, values: [a, b]}, {key: cores, operator: Gt, values: ["4"]}]
        - matchFields: [{key: metadata.name, operator: NotIn, values: [node-1]}]
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 10, preference: {matchExpressions: [{key: spot, operator: DoesNotExist}, {key: rack, operator: In, values: [r1]}]}}
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: cache}}
        namespaces: [default]
        namespaceSelector: {matchExpressions: [{key: team, operator: Exists}]}
        matchLabelKeys: [release]
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 100
        podAffinityTerm:
          topologyKey: topology.kubernetes.io/zone
          labelSelector: {matchExpressions: [{key: app, operator: In, values: [shop]}]}
          mismatchLabelKeys: [release]
  topologySpreadConstraints:
  - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, minDomains: 2, labelSelector: {matchLabels: {app: shop}}, matchLabelKeys: [release]}
  - {maxSkew: 2, topologyKey: rack, whenUnsatisfiable: ScheduleAnyway, nodeAffinityPolicy: Honor, nodeTaintsPolicy: Ignore, labelSelector: {}}
  hostname: web
  subdomain: shop
  hostAliases: [{ip: 192.0.2.1, hostnames: [db.example.com]}, {ip: 192.0.2.2, hostnames: [queue]}]
  dnsPolicy: None
  dnsConfig: {nameservers: [192.0.2.53], searches: [example.com], options: [{name: ndots, value: "2"}]}
  resources: {requests: {cpu: 500m}, limits: {cpu: "1", memory: 1Gi}}
  containers: [{name: web, image: "nginx:latest", resources: {limits: {memory: 512Mi}, requests: {cpu: 100m}}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: security
  annotations: {container.apparmor.security.beta.kubernetes.io/agent: runtime/default}
spec:
  os: {name: linux}
  hostNetwork: true
  hostPID: false
  hostIPC: false
  hostUsers: true
  shareProcessNamespace: true
  automountServiceAccountToken: false
  securityContext:
    runAsUser: 1000
    runAsGroup: 1000
    runAsNonRoot: true
    fsGroup: 2000
    fsGroupChangePolicy: OnRootMismatch
    supplementalGroups: [3000]
    supplementalGroupsPolicy: Strict
    seLinuxChangePolicy: Recursive
    seLinuxOptions: {level: "s0:c1"}
    seccompProfile: {type: Localhost, localhostProfile: profiles/audit.json}
    sysctls: [{name: kernel.shm_rmid_forced, value: "1"}]
  containers:
  - name: app
    image: registry.example.com:5000/team/app
    ports: [{containerPort: 9100, hostPort: 9100}]
    securityContext:
      allowPrivilegeEscalation: false
      privileged: false
      readOnlyRootFilesystem: true
      procMount: Default
      runAsUser: 10
      capabilities: {add: [NET_BIND_SERVICE], drop: [ALL]}
      seccompProfile: {type: RuntimeDefault}
      appArmorProfile: {type: Localhost, localhostProfile: strict}
  - {name: agent, image: "busybox:1.36", securityContext: {privileged: true}}
---
apiVersion: v1
kind: Pod
metadata: {name: windows}
spec:
  os: {name: windows}
  hostNetwork: true
  securityContext: {windowsOptions: {hostProcess: true, runAsUserName: 'NT AUTHORITY\SYSTEM', gmsaCredentialSpecName: web}}
  containers: [{name: app, image: "example.com/app:1", securityContext: {windowsOptions: {hostProcess: true}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: volumes}
spec:
  containers:
  - name: app
    image: nginx:1.27
    volumeMounts:
    - {name: scratch, mountPath: /scratch, subPath: part, mountPropagation: HostToContainer}
    - {name: host, mountPath: /host, readOnly: true, recursiveReadOnly: IfPossible}
    - {name: settings, mountPath: /etc/app, subPathExpr: $(MODE)}
    volumeDevices: [{name: claim, devicePath: /dev/data}]
  volumes:
  - {name: scratch, emptyDir: {medium: Memory, sizeLimit: 1Gi}}
  - {name: host, hostPath: {path: /var/log, type: Directory}}
  - {name: settings, configMap: {name: settings, defaultMode: 256, items: [{key: level, path: conf/level, mode: 288}]}}
  - {name: login, secret: {secretName: login, optional: true, items: [{key: password, path: password}]}}
  - {name: claim, persistentVolumeClaim: {claimName: data, readOnly: true}}
  - name: about
    downwardAPI:
      items:
      - {path: labels, fieldRef: {fieldPath: metadata.labels}}
      - {path: cpu, resourceFieldRef: {containerName: app, resource: limits.cpu, divisor: 1m}}
  - name: all
    projected:
      sources:
      - secret: {name: login, items: [{key: password, path: password}]}
      - configMap: {name: settings, items: [{key: level, path: level}]}
      - downwardAPI: {items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}
      - serviceAccountToken: {path: token, audience: vault, expirationSeconds: 7200}
  - name: temporary
    ephemeral:
      volumeClaimTemplate:
        metadata: {labels: {use: scratch}}
        spec: {accessModes: [ReadWriteOnce], storageClassName: fast, resources: {requests: {storage: 1Gi}}}
  - {name: inline, csi: {driver: secrets.csi.example.com, volumeAttributes: {class: vault}, nodePublishSecretRef: {name: login}}}
  - {name: share, nfs: {server: nfs.example.com, path: /exports}}
  - {name: model, image: {reference: "example.com/model:1", pullPolicy: Always}}
---
apiVersion: v1
kind: Pod
metadata: {name: vendor-volumes}
spec:
  containers: [{name: app, image: "nginx:1.27"}]
  volumes:
  - {name: git, gitRepo: {repository: "https://example.com/site.git", directory: site}}
  - {name: gce, gcePersistentDisk: {pdName: disk, partition: 1}}
  - {name: aws, awsElasticBlockStore: {volumeID: vol-1, partition: 1}}
  - {name: iscsi, iscsi: {targetPortal: "192.0.2.1:3260", iqn: "iqn.2001-04.com.example:disk", lun: 0, chapAuthSession: true, secretRef: {name: chap}, initiatorName: "iqn.2001-04.com.example:node"}}
  - {name: gluster, glusterfs: {endpoints: gluster, path: data}}
  - {name: flocker, flocker: {datasetName: data}}
  - {name: rbd, rbd: {monitors: ["192.0.2.1:6789"], image: data}}
  - {name: cinder, cinder: {volumeID: data, secretRef: {name: login}}}
  - {name: ceph, cephfs: {monitors: ["192.0.2.1:6789"]}}
  - {name: quobyte, quobyte: {registry: "registry:7861", volume: data, tenant: shop}}
  - {name: fibre, fc: {targetWWNs: [500a0982991b8dc5], lun: 2}}
  - {name: flex, flexVolume: {driver: example/lvm, options: {size: 1g}}}
  - {name: azure-file, azureFile: {secretName: login, shareName: data}}
  - {name: azure-disk, azureDisk: {diskName: data, diskURI: "https://example.com/data.vhd", cachingMode: None, kind: Dedicated}}
  - {name: vsphere, vsphereVolume: {volumePath: "[store] data"}}
  - {name: photon, photonPersistentDisk: {pdID: data}}
  - {name: portworx, portworxVolume: {volumeID: data}}
  - {name: storageos, storageos: {volumeName: data, volumeNamespace: shop, secretRef: {name: login}}}
  - {name: scaleio, scaleIO: {gateway: "https://example.com", system: shop, volumeName: data, secretRef: {name: login}}}
