title: Claim the right GPU
summary: Ask for a device by what it can do, with dynamic resource allocation.
level: advanced
minutes: 20
briefing: |
  This cluster has small GPUs on one node and a large one on another. Their driver lists them in ResourceSlices.
  A Pod does not pick a node. It names a ResourceClaim, and the scheduler finds a device that satisfies the claim
  and puts the Pod beside it.

  The `finetune` Pod in `finetune.yaml` stays `Pending`. Its model needs at least 40Gi of GPU memory, whatever the
  card is called. Get it running on a device that is large enough.
files:
  finetune.yaml: |
    apiVersion: resource.k8s.io/v1
    kind: ResourceClaim
    metadata:
      name: finetune
    spec:
      devices:
        requests:
          - name: gpu
            exactly:
              deviceClassName: gpu
              selectors:
                - cel:
                    expression: device.attributes["gpu.example.com"].model == "x200"
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: finetune
    spec:
      resourceClaims:
        - {name: gpu, resourceClaimName: finetune}
      containers:
        - name: app
          image: registry.example.com/app:1.0
          resources:
            claims: [{name: gpu}]
setup: |
  kubectl apply -f - <<EOF
  apiVersion: resource.k8s.io/v1
  kind: DeviceClass
  metadata: {name: gpu}
  spec:
    selectors: [{cel: {expression: 'device.driver == "gpu.example.com"'}}]
  ---
  apiVersion: draforge.oaslananka/v1alpha1
  kind: SimulatedDevicePool
  metadata: {name: small}
  spec:
    {driverName: gpu.example.com, deviceType: gpu, deviceCount: 4, targetNodes: [node-2],
     attributes: {model: s10}, capacities: {memory: 16Gi}}
  ---
  apiVersion: draforge.oaslananka/v1alpha1
  kind: SimulatedDevicePool
  metadata: {name: large}
  spec:
    {driverName: gpu.example.com, deviceType: gpu, deviceCount: 1, targetNodes: [node-3],
     attributes: {model: x100}, capacities: {memory: 80Gi}}
  EOF
  kubectl apply -f finetune.yaml
  sleep 30
objectives:
  - id: claim
    title: Run finetune on a GPU with at least 40Gi
    points: 20
    checks:
      - cel: pod.finetune.status.phase == 'Running'
        missing: The finetune Pod is not running.
      - cel: >-
          resourceclaims.exists(c, c.status.reservedFor.exists(user, user.name == 'finetune')
            && c.status.allocation.devices.results.exists(result, result.pool.startsWith('large')))
        missing: The Pod does not hold a device with 40Gi.
    hints:
      - text: "`kubectl get resourceslices -o yaml` shows each device's attributes and capacity."
        cost: 2
      - text: >-
          A claim's spec cannot change, so delete and recreate it. Select with
          `device.capacity["gpu.example.com"].memory.compareTo(quantity("40Gi")) >= 0`.
        cost: 6
    solution: |
      kubectl delete pod finetune
      kubectl delete resourceclaim finetune
      sed -i 's/expression: .*/expression: device.capacity["gpu.example.com"].memory.compareTo(quantity("40Gi")) >= 0/' finetune.yaml
      kubectl apply -f finetune.yaml
