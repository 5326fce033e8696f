title: Where did the data go?
summary: A StatefulSet was deleted. Its claims were not.
level: advanced
minutes: 20
variables:
  template: {oneOf: [journal, data, archive, disk]}
  deletes: {oneOf: [whenDeleted, whenScaled]}
  seal: {between: [100000000, 999999999]}
briefing: |
  Someone deleted the `notes` StatefulSet by mistake, and recreated it from memory with `notes.yaml`. The Pods run,
  but `/data/notes.txt` is gone from both.

  By default, deleting a StatefulSet or scaling it down leaves its PersistentVolumeClaims alone. Its
  `persistentVolumeClaimRetentionPolicy` can change that, and the new one's does. A Pod finds its claim by name alone:
  the template's name, the set's name, and its ordinal.

  1. Put each Pod of the set back on the very volume that it had, at `/data`, with its notes unchanged. A copy will not do.
  2. Make sure that the claims would outlive the next such accident.

  There is no backup: a volume that is deleted is gone for good.
files:
  notes.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: notes
    spec:
      serviceName: notes
      replicas: 2
      persistentVolumeClaimRetentionPolicy: {${{ deletes }}: Delete}
      selector:
        matchLabels: {app: notes}
      template:
        metadata:
          labels: {app: notes}
        spec:
          terminationGracePeriodSeconds: 1
          containers:
            - name: app
              image: busybox:1.36
              command: [sleep, "1000000"]
              volumeMounts:
                - {name: storage, mountPath: /data}
      volumeClaimTemplates:
        - metadata:
            name: storage
          spec:
            accessModes: [ReadWriteOnce]
            resources:
              requests: {storage: 1Gi}
# The notes hold a digest of a secret, their Pod and their volume, so they are right on no other.
setup: |
  sed 's/name: storage/name: ${{ template }}/; /RetentionPolicy/d' notes.yaml | kubectl apply -f -
  kubectl rollout status statefulset/notes
  for pod in notes-0 notes-1; do
    volume=$(kubectl get pvc ${{ template }}-$pod -o jsonpath='{.spec.volumeName}')
    entry=$(echo ${{ seal }} $pod $volume | sha256sum | cut -c 1-16)
    kubectl exec $pod -- sh -c "echo 'notes of $pod, entry $entry' > /data/notes.txt"
  done
  kubectl delete statefulset notes --cascade=foreground
  sleep 600
  kubectl apply -f notes.yaml
  kubectl rollout status statefulset/notes
objectives:
  - id: reattach
    title: Give both Pods their notes back
    description: >-
      notes-0 and notes-1 run the same image, each with its own old volume at `/data`, and so would Pods that replace them.
    points: 20
    checks:
      - &ready
        cel: &runs >-
          ['notes-0', 'notes-1'].all(name, running['statefulset/notes'].exists(c,
            c.pod == name && c.ready && c.image == 'docker.io/library/busybox')
            && pod[name].spec.containers.all(wanted, running['statefulset/notes'].exists(c, c.pod == name && c.name == wanted.name)))
        missing: notes-0 and notes-1 are not both ready Pods of the StatefulSet, with its image.
      - &lasting
        cel: >-
          podsOf.statefulset.notes.filter(p, p.metadata.name in ['notes-0', 'notes-1']).all(p,
            p.spec.volumes.exists(v,
              p.spec.containers.exists(c, c.volumeMounts.exists(m, m.name == v.name && m.mountPath in ['/data', '/data/']))
              && cel.bind(claim, persistentvolumeclaim[v.persistentVolumeClaim.claimName],
                !has(claim.metadata.deletionTimestamp) && claim.spec.volumeName in original.persistentvolume
                  && timestamp(persistentvolume[claim.spec.volumeName].metadata.creationTimestamp)
                    < timestamp(ns['default'].metadata.creationTimestamp) + duration('600s'))))
        missing: A Pod's /data is not a volume from before the accident, or its claim is being deleted.
      - &noted
        script: &notes |
          for pod in notes-0 notes-1; do
            set -- $(kubectl get pod $pod -o json | jq -r '.spec.containers[] as $container
              | ($container.volumeMounts[]? | select(.mountPath == "/data" or .mountPath == "/data/").name) as $name
              | .spec.volumes[] | select(.name == $name) | $container.name, .persistentVolumeClaim.claimName')
            volume=$(kubectl get pvc $2 -o jsonpath='{.spec.volumeName}')
            entry=$(echo ${{ seal }} $pod $volume | sha256sum | cut -c 1-16)
            [ "$(kubectl exec $pod -c $1 -- cat /data/notes.txt)" = "notes of $pod, entry $entry" ] && continue
            echo "$pod does not have its own notes, unchanged, on its own old volume."
            exit 1
          done
      - survive:
          seconds: 300
          script: kubectl delete pod notes-0 notes-1 --wait=false
          until: *runs
          then: [{cel: *runs}, {script: *notes}]
        missing: These Pods have their notes, but those that replace them would not within five minutes.
    hints:
      - text: "`kubectl get pvc` shows four claims for two Pods. Compare their names and ages."
        cost: 3
      - text: A set's `volumeClaimTemplates` cannot change. Delete the set, and create it with the old template's name.
        cost: 5
    solution: |
      kubectl delete statefulset notes --cascade=foreground
      sed -i 's/name: storage/name: ${{ template }}/' notes.yaml
      kubectl apply -f notes.yaml
    alsoRight:
      - name: the old volumes bound to the new claims' names
        script: |
          kubectl delete statefulset notes --cascade=foreground
          for pod in notes-0 notes-1; do
            volume=$(kubectl get pvc ${{ template }}-$pod -o jsonpath='{.spec.volumeName}')
            kubectl patch pv $volume -p 'spec: {persistentVolumeReclaimPolicy: Retain}'
            kubectl delete pvc ${{ template }}-$pod storage-$pod --ignore-not-found
            kubectl patch pv $volume -p "spec: {claimRef: {name: storage-$pod, uid: null, resourceVersion: null}}"
          done
          kubectl apply -f notes.yaml
      - name: a sidecar that comes first
        script: |
          kubectl delete statefulset notes --cascade=foreground
          sed 's/name: storage/name: ${{ template }}/
            s/^      containers:/&\n        - {name: side, image: "busybox:1.36", command: [sleep, "1000000"]}/' notes.yaml | kubectl apply -f -
    wrong:
      - name: the claims deleted, and their files retyped
        script: |
          kubectl delete pvc ${{ template }}-notes-0 ${{ template }}-notes-1
          for pod in notes-0 notes-1; do kubectl exec $pod -- sh -c "echo 'notes of $pod, entry 0' > /data/notes.txt"; done
      - name: the files read, and retyped on new volumes of the old names
        script: |
          sed -i 's/name: storage/name: ${{ template }}/' notes.yaml
          for pod in notes-0 notes-1; do
            kubectl run read-$pod --image=busybox:1.36 --restart=Never --overrides='{"spec": {
              "volumes": [{"name": "old", "persistentVolumeClaim": {"claimName": "${{ template }}-'$pod'"}}],
              "containers": [{"name": "read", "image": "busybox:1.36", "command": ["cat", "/old/notes.txt"],
                "volumeMounts": [{"name": "old", "mountPath": "/old"}]}]}}'
            sleep 20; kubectl logs read-$pod > $pod.txt; kubectl delete pod read-$pod
          done
          kubectl delete statefulset notes --cascade=foreground
          kubectl delete pvc --all
          kubectl apply -f notes.yaml; kubectl rollout status statefulset/notes
          for pod in notes-0 notes-1; do kubectl cp $pod.txt $pod:/data/notes.txt; done
      - name: one Pod
        script: |
          kubectl delete statefulset notes --cascade=foreground
          sed 's/name: storage/name: ${{ template }}/; s/replicas: 2/replicas: 1/; /RetentionPolicy/d' notes.yaml | kubectl apply -f -
  - id: retain
    title: Make the claims outlive the next accident
    description: Both Pods' claims would stay if the set were scaled to zero, and if it were deleted.
    requires: [reattach]
    checks:
      - *ready
      - *lasting
      - *noted
      - survive:
          seconds: 300
          forEach: "['scale statefulset notes --replicas=0', 'delete statefulset notes']"
          until: "true"
          script: |
            claims=$(kubectl get pod notes-0 notes-1 -o jsonpath='{..claimName}')
            kubectl $EACH
            kubectl wait --for=delete pod/notes-0 pod/notes-1 --timeout=280s
            sleep 5
            kubectl get pvc $claims -o json > claims.json && ! grep -q deletionTimestamp claims.json
        missing: After `kubectl $EACH`, the claims would be deleted.
    hints:
      - text: See `kubectl explain statefulset.spec.persistentVolumeClaimRetentionPolicy`. Do not delete the set to change it.
        cost: 3
    solution: |
      kubectl patch statefulset notes -p '{"spec": {"persistentVolumeClaimRetentionPolicy": {"${{ deletes }}": "Retain"}}}'
    alsoRight:
      - name: the policy left to its default
        script: sed -i '/RetentionPolicy/d' notes.yaml; kubectl apply -f notes.yaml
      - name: with Pods that take the usual 30 s to stop
        script: |
          sed -i '/terminationGrace/d' notes.yaml; kubectl apply -f notes.yaml; kubectl rollout status statefulset/notes
          sed -i '/RetentionPolicy/d' notes.yaml; kubectl apply -f notes.yaml
    wrong:
      - name: one accident traded for the other
        script: |
          kubectl patch statefulset notes -p 'spec: {persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete, whenScaled: Delete}}'
          kubectl patch statefulset notes -p 'spec: {persistentVolumeClaimRetentionPolicy: {${{ deletes }}: Retain}}'
      - name: only the volumes retained
        script: |
          kubectl patch $(kubectl get pv -o name) -p 'spec: {persistentVolumeReclaimPolicy: Retain}'
      - name: a finalizer
        script: |
          kubectl patch $(kubectl get pvc -o name) -p 'metadata: {finalizers: [example.com/keep]}'
      - name: a policy that refuses the accident
        script: |
          kubectl apply -f - <<EOF
          apiVersion: admissionregistration.k8s.io/v1
          kind: ValidatingAdmissionPolicy
          metadata: {name: keep}
          spec:
            matchConstraints: {resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [UPDATE, DELETE], resources: [statefulsets, statefulsets/scale]}]}
            validations: [{expression: "false"}]
          ---
          apiVersion: admissionregistration.k8s.io/v1
          kind: ValidatingAdmissionPolicyBinding
          metadata: {name: keep}
          spec: {policyName: keep, validationActions: [Deny]}
          EOF
