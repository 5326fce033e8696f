apiVersion: v1
kind: List
items:
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {page: "grüß dich"}}
  - {apiVersion: v1, kind: ResourceQuota, metadata: {name: most}, spec: {hard: {pods: "50"}}}
  - {apiVersion: v1, kind: ServiceAccount, metadata: {name: robot}}
  - apiVersion: v1
    kind: Secret
    metadata: {name: token, annotations: {kubernetes.io/service-account.name: robot}}
    type: kubernetes.io/service-account-token
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          volumes: [{name: settings, configMap: {name: settings}}]
          containers:
            - name: web
              image: nginx:1.27
              resources: {requests: {cpu: 100m}}
              volumeMounts: [{name: settings, mountPath: /usr/share/nginx/html/page, subPath: page}, {name: settings, mountPath: /settings}]
              readinessProbe: {httpGet: {port: 80}}
              livenessProbe: {exec: {command: [sleep, "2"]}, timeoutSeconds: 5, periodSeconds: 30}
              lifecycle: {postStart: {exec: {command: [sleep, "1"]}}}
  - apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec: {type: LoadBalancer, sessionAffinity: ClientIP, selector: {app: web}, ports: [{port: 80}]}
  - {apiVersion: v1, kind: Service, metadata: {name: outside}, spec: {ports: [{port: 80}]}}
  - {apiVersion: v1, kind: Endpoints, metadata: {name: outside}, subsets: [{addresses: [{ip: 192.0.2.1}], ports: [{port: 80}]}]}
  - apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: web}
    spec: {ingressClassName: nginx, defaultBackend: {service: {name: web, port: {number: 80}}}}
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: web}
    spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, maxReplicas: 1}
  - {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}, spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}}
  # One container for each of the catalogue's programs that has several behaviours.
  - apiVersion: v1
    kind: Pod
    metadata: {name: servers}
    spec:
      containers:
        - {name: python, image: "python:3.12", command: [python3, -m, http.server, "8000"]}
        - {name: httpd, image: "busybox:1.36", command: [httpd, -f, -p, "8001", -h, /etc]}
        - {name: redis, image: "redis:7"}
        - {name: netexec, image: "registry.k8s.io/e2e-test-images/agnhost:2.53", args: [netexec, --http-port=8002]}
        - {name: hostname, image: "registry.k8s.io/e2e-test-images/agnhost:2.53", args: [serve-hostname]}
        - {name: grpc, image: "registry.k8s.io/e2e-test-images/agnhost:2.53", args: [grpc-health-checking]}
        - {name: pause, image: "registry.k8s.io/e2e-test-images/agnhost:2.53", args: [pause]}
        - {name: own, image: registry.example.com/own}
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db, namespace: victims}
    spec:
      selector: {matchLabels: {app: db}}
      volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
      template:
        metadata: {labels: {app: db}}
        spec:
          containers: [{name: db, image: "registry.k8s.io/pause:3.10", resources: {requests: {cpu: 100m}}}]
          volumes:
            - name: scratch
              ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}
  - apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent, namespace: victims}
    spec:
      selector: {matchLabels: {app: agent}}
      template: {metadata: {labels: {app: agent}}, spec: {containers: [{name: agent, image: "registry.k8s.io/pause:3.10"}]}}
  - apiVersion: v1
    kind: ReplicationController
    metadata: {name: old, namespace: victims}
    spec:
      template:
        metadata: {labels: {app: old}}
        spec: {containers: [{name: old, image: "registry.k8s.io/pause:3.10", resources: {requests: {cpu: "99"}}}]}
  - apiVersion: batch/v1
    kind: Job
    metadata: {name: failing, namespace: victims}
    spec:
      backoffLimit: 1
      ttlSecondsAfterFinished: 600
      template: {spec: {restartPolicy: Never, containers: [{name: job, image: "busybox:1.36", command: ["false"]}]}}
  - apiVersion: batch/v1
    kind: CronJob
    metadata: {name: nightly, namespace: victims}
    spec:
      schedule: 0 3 * * *
      jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: job, image: "busybox:1.36"}]}}}}
  - {apiVersion: v1, kind: Pod, metadata: {name: lost, namespace: victims}, spec: {nodeName: nowhere, containers: [{name: lost, image: "nginx:1.27"}]}}
  - {apiVersion: storage.k8s.io/v1, kind: VolumeAttributesClass, metadata: {name: fast}, driverName: example.com, parameters: {iops: "1"}}
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata: {name: gathered}
    aggregationRule: {clusterRoleSelectors: [{matchLabels: {gather: me}}]}
  - apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: widgets.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {plural: widgets, kind: Widget}
      versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
  - apiVersion: draforge.oaslananka/v1alpha1
    kind: SimulatedDevicePool
    metadata: {name: gpus}
    spec: {driverName: gpu.example.com, deviceType: gpu, deviceCount: 1, targetNodes: [node-1]}
  - {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: gpu}}
  - apiVersion: resource.k8s.io/v1
    kind: ResourceClaimTemplate
    metadata: {name: gpu}
    spec: {spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu}}]}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: trainer}
    spec:
      resourceClaims: [{name: gpu, resourceClaimTemplateName: gpu}]
      containers: [{name: trainer, image: "registry.k8s.io/pause:3.10", resources: {claims: [{name: gpu}]}}]
  - apiVersion: v1
    kind: Pod
    metadata: {name: stray, namespace: victims, finalizers: [batch.kubernetes.io/job-tracking]}
    spec:
      volumes: [{name: data, persistentVolumeClaim: {claimName: never}}]
      containers: [{name: stray, image: "registry.k8s.io/pause:3.10"}]
  - {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: absent}, provisioner: example.com/absent, volumeBindingMode: WaitForFirstConsumer}
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: never, namespace: victims}
    spec: {storageClassName: absent, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: refused, namespace: victims}
    spec:
      selector: {matchLabels: {app: refused}}
      template: {metadata: {labels: {app: refused}}, spec: {serviceAccountName: nobody, containers: [{name: app, image: "nginx:1.27"}]}}
