title: Where did the data go?
summary: A StatefulSet was deleted. Its claims were not.
level: advanced
minutes: 20
briefing: |
  Someone deleted the `notes` StatefulSet by mistake, and recreated it from memory with `notes.yaml`. The Pods run,
  but `/data/notes.txt` is gone from both.

  Deleting a StatefulSet leaves its PersistentVolumeClaims alone. A Pod finds its claim by name alone:
  the template's name, the set's name, and its ordinal.

  Give each Pod its own notes back.
files:
  notes.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: notes
    spec:
      serviceName: notes
      replicas: 2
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
setup: |
  sed 's/name: storage/name: journal/' notes.yaml | kubectl apply -f -
  kubectl rollout status statefulset/notes
  for pod in notes-0 notes-1; do
    uid=$(kubectl get pvc journal-$pod -o jsonpath='{.metadata.uid}')
    kubectl exec $pod -- sh -c "echo 'notes of $pod, volume $uid' > /data/notes.txt"
  done
  kubectl delete statefulset notes --cascade=foreground
  kubectl apply -f notes.yaml
  kubectl rollout status statefulset/notes
objectives:
  - id: reattach
    title: Give both Pods their notes back
    points: 20
    checks:
      - cel: statefulset.notes.status.readyReplicas >= 2
        missing: The notes StatefulSet does not have two ready Pods.
      - script: |
          for pod in notes-0 notes-1; do
            kubectl exec $pod -- cat /data/notes.txt | grep -q "^notes of $pod, volume " && continue
            echo "$pod does not have its notes."
            exit 1
          done
    hints:
      - text: "`kubectl get pvc` shows four claims for two Pods. Compare their names and ages."
        cost: 3
      - text: A set's `volumeClaimTemplates` cannot change. Delete the set, and create it with the old template's name.
        cost: 5
    solution: |
      kubectl delete statefulset notes --cascade=foreground
      sed -i 's/name: storage/name: journal/' notes.yaml
      kubectl apply -f notes.yaml
