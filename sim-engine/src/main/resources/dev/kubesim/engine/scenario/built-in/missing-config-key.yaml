title: The key that was renamed
summary: A Pod is stuck in CreateContainerConfigError, and has no log to read.
level: beginner
minutes: 10
briefing: |
  Someone tidied up the `greeter` ConfigMap, and now the `greeter` Pods will not start. They have no logs, because
  no container was ever created: the kubelet could not put its environment together.

  Make the `greeter` Service answer with the greeting from the ConfigMap. You can try it with `curl greeter`.
files:
  greeter.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: greeter
    spec:
      replicas: 2
      selector:
        matchLabels: {app: greeter}
      template:
        metadata:
          labels: {app: greeter}
        spec:
          containers:
            - name: app
              image: registry.example.com/web:1.0
              env:
                - name: MESSAGE
                  valueFrom:
                    configMapKeyRef: {name: greeter, key: message}
setup: |
  kubectl create configmap greeter --from-literal=greeting='Good morning'
  kubectl apply -f greeter.yaml
  kubectl expose deployment greeter --port=80 --target-port=8080
  sleep 60
objectives:
  - id: greet
    title: Serve the greeting from the ConfigMap
    checks:
      - cel: "'greeter' in rolledOut"
        missing: The greeter Pods are not all running.
      - cel: >-
          deployment.greeter.spec.template.spec.containers.exists(c,
            has(c.envFrom) || c.env.exists(e, has(e.valueFrom) && has(e.valueFrom.configMapKeyRef)))
        missing: The greeting must still come from a ConfigMap.
      - script: curl -s -m 2 http://greeter | grep -q 'Good morning'
        missing: The Service does not answer "Good morning".
    hints:
      - text: Compare the Pod's Events with `kubectl get configmap greeter -o yaml`.
        cost: 1
      - text: Either side can change. If you add the key to the ConfigMap, the kubelet tries again by itself.
        cost: 3
    solution: |
      sed -i 's/key: message/key: greeting/' greeter.yaml
      kubectl apply -f greeter.yaml
