title: The key that was renamed
summary: A Pod is stuck in CreateContainerConfigError, and has no log to read.
level: beginner
minutes: 10
variables:
  greeting: {oneOf: [Good morning, Good evening, Welcome back, Nice to see you]}
  key: {oneOf: [greeting, welcome, salutation]}
  fault:
    oneOf:
      - {configMap: greeter, key: message}
      - {configMap: greeter-config, key: "${{ key }}"}
      - {configMap: greeter, key: "${{ key }}-text"}
briefing: |
  Someone tidied up the configuration, and now the `greeter` Pods will not start. They have no logs, because
  no container was ever created: the kubelet could not put its environment together.

  Make both replicas answer with the greeting that is in the ConfigMap `greeter`, "${{ greeting }}". They must take
  it from there, so that the team can change it by editing that ConfigMap. You may add or rename a key, but do not
  overwrite the farewell. You can try it with `curl greeter`.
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
                    configMapKeyRef: {name: ${{ fault.configMap }}, key: ${{ fault.key }}}
setup: |
  kubectl create configmap greeter --from-literal=${{ key }}='${{ greeting }}' --from-literal=farewell=Goodbye
  kubectl apply -f greeter.yaml
  kubectl expose deployment greeter --port=80 --target-port=8080
  sleep 60
objectives:
  - id: greet
    title: Serve the greeting from the ConfigMap
    description: >-
      The same program answers in at least two Pods. If the greeting in the ConfigMap changes, new Pods say the new one.
    checks:
      - cel: "'greeter' in rolledOut && deployment.greeter.spec.replicas >= 2"
        missing: greeter does not have two available Pods, all up to date.
      - cel: &serves >-
          running['deployment/greeter'].size() >= 2 && serving['greeter:80'].size() >= 2
            && serving['greeter:80'].all(c, c.workload == 'deployment/greeter'
              && c.image == 'registry.example.com/web' && 'app' in c.programs)
        missing: The Service is not answered by the image's own program in both Pods.
      - cel: "!has(configmap.greeter.immutable) || !configmap.greeter.immutable"
        missing: The team must be able to edit the ConfigMap greeter.
      - cel: "!has(configmap.greeter.data.farewell) || configmap.greeter.data.farewell.trim() == 'Goodbye'"
        missing: The farewell has been overwritten. It was "Goodbye".
      - script: curl -s -m 2 greeter | tr -d '\r\n' | grep -q '^${{ greeting }} from '
        missing: The Service does not answer "${{ greeting }}".
      - survive:
          seconds: 300
          script: |
            kubectl get configmap greeter -o json | sed 's/${{ greeting }}/Happy new year/g' > changed.json
            kubectl replace --force -f changed.json && kubectl delete pods --all --wait=false && sleep 2
          until: *serves
          then:
            - cel: *serves
            - script: curl -s -m 2 greeter | tr -d '\r\n' | grep -q '^Happy new year from '
        missing: After a change to the greeting in the ConfigMap greeter, new Pods would not say it within five minutes.
    hints:
      - text: Compare the Events in `kubectl describe pods` with `kubectl get configmap greeter -o yaml`.
        cost: 1
      - text: The `configMapKeyRef` in `greeter.yaml` must name a ConfigMap that exists, and a key that it has.
        cost: 3
    solution: |
      sed -i 's/configMapKeyRef: .*/configMapKeyRef: {name: greeter, key: ${{ key }}}/' greeter.yaml
      kubectl apply -f greeter.yaml
    alsoRight:
      - name: the key added to the ConfigMap
        script: |
          kubectl patch configmap greeter -p 'data: {${{ fault.key }}: ${{ greeting }}}'
          sed 's/greeter-config/greeter/' greeter.yaml | kubectl apply -f -
      - name: envFrom, with values from files that end in a newline
        script: |
          echo '${{ greeting }}' > MESSAGE; echo Goodbye > farewell
          kubectl create configmap greeter --from-file=MESSAGE,farewell --dry-run=client -o yaml | kubectl replace -f -
          kubectl patch deployment greeter -p '
            spec: {template: {spec: {containers: [{name: app, env: null, envFrom: [{configMapRef: {name: greeter}}]}]}}}'
    wrong:
      - name: an optional key
        script: |
          sed 's/configMapKeyRef: {/&optional: true, /' greeter.yaml | kubectl apply -f -
      - name: typed in beside an envFrom
        script: |
          kubectl patch deployment greeter -p '
            spec: {template: {spec: {containers: [{name: app, envFrom: [{configMapRef: {name: greeter}}],
              env: [{name: MESSAGE, value: ${{ greeting }}, valueFrom: null}]}]}}}'
      - name: a copy in another ConfigMap
        script: |
          kubectl create configmap copy --from-literal=text='${{ greeting }}'
          sed 's/configMapKeyRef: .*/configMapKeyRef: {name: copy, key: text}/' greeter.yaml | kubectl apply -f -
      - name: a ConfigMap that cannot be edited
        script: |
          kubectl patch configmap greeter -p 'immutable: true'
          sed 's/configMapKeyRef: .*/configMapKeyRef: {name: greeter, key: ${{ key }}}/' greeter.yaml | kubectl apply -f -
      - name: the greeting in the farewell's place
        script: |
          kubectl patch configmap greeter -p 'data: {farewell: ${{ greeting }}}'
          sed 's/configMapKeyRef: .*/configMapKeyRef: {name: greeter, key: farewell}/' greeter.yaml | kubectl apply -f -
      - name: the other key
        script: |
          sed 's/configMapKeyRef: .*/configMapKeyRef: {name: greeter, key: farewell}/' greeter.yaml | kubectl apply -f -
