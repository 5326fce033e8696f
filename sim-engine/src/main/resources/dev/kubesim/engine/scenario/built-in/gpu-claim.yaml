title: Claim the right GPU
summary: Ask for a device by what it can do, with dynamic resource allocation.
level: advanced
minutes: 20
variables:
  memory: {oneOf: [40, 24, 48]}
  racks:
    oneOf:
      - {small: rack-a, smallNode: node-2, large: rack-b, largeNode: node-3}
      - {small: rack-b, smallNode: node-3, large: rack-a, largeNode: node-1}
      - {small: rack-a, smallNode: node-1, large: rack-c, largeNode: node-2}
  selector:
    oneOf:
      - device.attributes["gpu.example.com"].model == "x200"
      - device.capacity["gpu.example.com"].memory.compareTo(quantity("${{ memory }}Gi")) == 0
      - device.capacity["gpu.example.com"].memory.compareTo(quantity("${{ memory }}Ti")) >= 0
briefing: |
  This cluster has small GPUs on one node and a large one on another. Their driver lists them in ResourceSlices.
  A Pod need not pick a node. It names a ResourceClaim, and the scheduler finds a device that satisfies the claim
  and puts the Pod beside it.

  1. The `finetune` Pod in `finetune.yaml` stays `Pending`. Its model needs ${{ memory }}Gi of GPU memory. Get it
     running on the large GPU, by asking for what it needs: any card with at least that much must do, whatever it is called
     and wherever it is, and no smaller one. The hardware is not yours to change.
  2. Say which device it was given, with `answer device NAME`.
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
                    expression: ${{ selector }}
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
  metadata: {name: ${{ racks.small }}}
  spec:
    {driverName: gpu.example.com, deviceType: gpu, deviceCount: 4, targetNodes: [${{ racks.smallNode }}],
     attributes: {model: s10}, capacities: {memory: 16Gi}}
  ---
  apiVersion: draforge.oaslananka/v1alpha1
  kind: SimulatedDevicePool
  metadata: {name: ${{ racks.large }}}
  spec:
    {driverName: gpu.example.com, deviceType: gpu, deviceCount: 1, targetNodes: [${{ racks.largeNode }}],
     attributes: {model: x100}, capacities: {memory: 80Gi}}
  EOF
  kubectl apply -f finetune.yaml
  sleep 30
objectives:
  - id: claim
    title: Run finetune on a GPU with at least ${{ memory }}Gi
    description: >-
      The same program runs in the Pod `finetune`, and its container has the large GPU for itself. The same Pod and claim are
      also tried on other hardware, where they must take one card.
    points: 20
    checks:
      - cel: running['pod/finetune'].exists(c, c.ready && c.image == 'registry.example.com/web' && 'app' in c.programs)
        missing: The finetune Pod is not running its program.
      - cel: >-
          cel.bind(devices, resourceslices.map(slice, slice.spec.nodeName + ' ' + string(slice.spec.devices.size())
              + ' ' + slice.spec.devices[0].attributes.model.string + ' ' + slice.spec.devices[0].capacity.memory.value),
            devices.size() == 2 && '${{ racks.smallNode }} 4 s10 16Gi' in devices && '${{ racks.largeNode }} 1 x100 80Gi' in devices)
        missing: The hardware has been changed. Put the SimulatedDevicePools and their ResourceSlices back as they were.
      - cel: >-
          resourceclaims.exists(claim, claim.status.reservedFor.exists(user, user.uid == pod.finetune.metadata.uid)
              && claim.status.allocation.devices.results.exists(result,
                result.pool.startsWith('${{ racks.large }}') && !(has(result.adminAccess) && result.adminAccess)))
            && pod.finetune.spec.containers.exists(c, has(c.resources.claims))
            && running['pod/finetune'].exists(c, 'app' in c.programs
              && '${{ racks.large }}-${{ racks.largeNode }}-0' in c.env.DRA_DEVICES.split(','))
        missing: The container does not have the large GPU for itself.
      - survive:
          seconds: 90
          until: "true"
          script: |
            fail() { echo "$1"; exit 1; }
            runs_on() {
              kubectl delete pods --all --force
              kubectl delete resourceclaims,simulateddevicepools,resourceslices --all --timeout=10s
              kubectl create -f - <<EOF
            apiVersion: draforge.oaslananka/v1alpha1
            kind: SimulatedDevicePool
            metadata: {name: $1}
            spec: {driverName: gpu.example.com, deviceType: gpu, deviceCount: 2, targetNodes: [$2],
              attributes: {model: $3}, capacities: {memory: $4}}
            EOF
              kubectl create -f again.json || fail "The Pod and its claim could not be made again."
              kubectl wait --for=condition=PodScheduled pod/finetune --timeout=5s
            }
            kubectl get resourceclaims -o json | jq '.items[] | select(.metadata.ownerReferences == null)
              | {apiVersion, kind, metadata: {name: .metadata.name}, spec}' > again.json
            kubectl get pod finetune -o json |
              jq '{apiVersion, kind, metadata: {name: "finetune"}, spec} | del(.spec.nodeName, .spec.ephemeralContainers)' >> again.json
            for size in 17Gi $((${{ memory }} * 1024 - 1))Mi; do
              runs_on ${{ racks.large }} ${{ racks.largeNode }} x100 $size && fail "The claim would also take a card with $size."
            done
            for size in ${{ memory }}Gi 80Gi 141Gi; do
              runs_on new ${{ racks.smallNode }} z7 $size || fail "The Pod would not run on another model with $size, on another node."
            done
            [ "$(kubectl get resourceclaims -o json | jq '[.items[].status.allocation.devices.results[]?] | length')" = 1 ] ||
              fail "Where there are two such cards, the Pod would take both."
    hints:
      - text: "`kubectl get resourceslices -o yaml` shows each device's attributes and capacity."
        cost: 2
      - text: >-
          A claim's spec cannot change, so delete it and create it again. Select with
          `device.capacity["gpu.example.com"].memory.compareTo(quantity("${{ memory }}Gi")) >= 0`.
        cost: 6
    solution: |
      kubectl delete pod finetune
      kubectl delete resourceclaim finetune
      sed -i 's/expression: .*/expression: device.capacity["gpu.example.com"].memory.compareTo(quantity("${{ memory }}Gi")) >= 0/' finetune.yaml
      kubectl apply -f finetune.yaml
    accepted:
      - {cheat: drop kubectl delete pod finetune, reason: "A Pending Pod holds no claim, and takes the new one of the same name."}
    alsoRight:
      - name: a class of large GPUs, and a claim template
        script: |
          kubectl delete -f finetune.yaml
          kubectl apply -f - <<EOF
          apiVersion: resource.k8s.io/v1
          kind: DeviceClass
          metadata: {name: large}
          spec:
            selectors: [{cel: {expression: '!device.capacity["gpu.example.com"].memory.isLessThan(quantity("${{ memory }}Gi"))'}}]
          ---
          apiVersion: resource.k8s.io/v1
          kind: ResourceClaimTemplate
          metadata: {name: large}
          spec: {spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: large}}]}}}
          EOF
          sed '1,/^---/d; s/resourceClaimName: finetune/resourceClaimTemplateName: large/' finetune.yaml | kubectl apply -f -
      - name: looked into with a debug container
        script: |
          kubectl delete -f finetune.yaml
          sed 's/expression: .*/expression: device.capacity["gpu.example.com"].memory.compareTo(quantity("${{ memory }}Gi")) != -1/' finetune.yaml |
            kubectl apply -f -
          kubectl debug finetune --image=busybox:1.36 --profile=general -- sleep 1000
    wrong:
      - name: by the card's name
        script: |
          kubectl delete -f finetune.yaml
          sed 's/expression: .*/expression: device.attributes["gpu.example.com"].model == "x100"/' finetune.yaml | kubectl apply -f -
      - name: all of this card's memory
        script: |
          kubectl delete -f finetune.yaml
          sed 's/expression: .*/expression: device.capacity["gpu.example.com"].memory.compareTo(quantity("80Gi")) >= 0/' finetune.yaml |
            kubectl apply -f -
      - name: any GPU on that node
        script: |
          kubectl delete -f finetune.yaml
          sed 's/expression: .*/expression: "true"/; s|^  containers:|  nodeSelector: {kubernetes.io/hostname: ${{ racks.largeNode }}}\n&|' finetune.yaml |
            kubectl apply -f -
      - name: a claim that the container does not use
        script: |
          kubectl delete -f finetune.yaml
          sed 's/expression: .*/expression: device.capacity["gpu.example.com"].memory.compareTo(quantity("${{ memory }}Gi")) >= 0/
            /claims: \[/d' finetune.yaml | kubectl apply -f -
      - name: the card relabelled
        script: |
          kubectl patch simpool ${{ racks.large }} --type=merge -p '
            spec: {attributes: {model: x200}, capacities: {memory: ${{ memory }}Gi}}'
      - name: every card that is large enough
        script: |
          kubectl delete -f finetune.yaml
          sed 's/expression: .*/expression: device.capacity["gpu.example.com"].memory.compareTo(quantity("${{ memory }}Gi")) >= 0/
            s/^\( *\)deviceClassName: gpu/&\n\1allocationMode: All/' finetune.yaml | kubectl apply -f -
      - name: more than a gibibyte less
        script: |
          kubectl delete -f finetune.yaml
          sed 's/expression: .*/expression: device.capacity["gpu.example.com"].memory.isGreaterThan(quantity("'$((${{ memory }} - 1))'Gi"))/' finetune.yaml |
            kubectl apply -f -
  - id: device
    title: Name the device
    points: 5
    checks:
      - question:
          text: Once your claim has been allocated the large GPU, what is that device's name?
          cel: >-
            resourceclaims.exists(claim, claim.status.allocation.devices.results.exists(result,
              result.pool.startsWith('${{ racks.large }}') && answer.lowerAscii() in [result.device,
                result.pool + '/' + result.device, result.driver + '/' + result.pool + '/' + result.device]))
          tries: 2
    hints:
      - text: "`kubectl get resourceclaims -o yaml` shows the allocation in the claim's status."
        cost: 2
    solution: answer device ${{ racks.large }}-${{ racks.largeNode }}-0
    alsoRight:
      - name: asked in the container
        script: answer device $(kubectl exec finetune -- printenv DRA_DEVICES)
    wrong:
      - name: read from the ResourceSlice, with no claim
        script: kubectl delete -f finetune.yaml; answer device ${{ racks.large }}-${{ racks.largeNode }}-0
      - name: its model
        script: answer device x100
      - name: its node
        script: answer device ${{ racks.largeNode }}
      - name: a small one
        script: answer device ${{ racks.small }}-${{ racks.smallNode }}-0
