title: Who may talk to the database
summary: Close a database to every Pod but the one that needs it.
level: advanced
minutes: 20
variables:
  client: {oneOf: [api, sessions, login]}
  public: {oneOf: [blog, forum, wiki]}
  stranger: {between: [100000, 999999]}
briefing: |
  By default every Pod can reach every other. Here that means the public `${{ public }}` can reach `cache`, the Redis that
  holds customers' sessions. Only the Pods of `${{ client }}` should.

  A NetworkPolicy only ever allows, and a Pod is isolated for each direction apart. Once a policy of the type `Ingress`
  selects it, it accepts only the connections that some policy allows. One of the type `Egress` does the same for those
  that it opens. Replies always pass. Here a connection that is not allowed is dropped, so it times out.

  1. Let `${{ client }}` reach the cache, and nobody else: no other Pod in any namespace, and nothing outside.
  2. Let the cache open no connection at all, not even to DNS, so that nobody who breaks in can send its data away.

  All else must go on working: the readers of `${{ public }}`, and its calls to `http://${{ client }}`.
  Try it with `kubectl exec deploy/${{ public }} -- nc -z -w 2 cache 6379`.
setup: |
  kubectl create deployment cache --image=redis:7-alpine --port=6379
  kubectl expose deployment cache
  for app in ${{ client }} ${{ public }}; do
    kubectl create deployment $app --image=registry.example.com/web:1.0 --port=8080
    kubectl expose deployment $app --port=80 --target-port=8080
  done
  kubectl wait --for=condition=Available deployment --all --timeout=120s
traffic:
  readers: {url: "http://${{ public }}/", requestsPerSecond: 5}
objectives:
  - id: isolate
    title: Let only ${{ client }} reach the cache
    description: >-
      That holds for 10 s, and also for Pods that start later, those of these three Deployments' next releases among them.
      Let the client in by its labels. A Pod that you run with them, as a test, may stay.
    points: 20
    holdSeconds: 10
    checks:
      - &up
        cel: >-
          running['deployment/cache'].exists(c, c.ready && c.image == 'docker.io/library/redis' && 6379 in c.ports)
            && ['${{ client }}', '${{ public }}'].all(name,
              running['deployment/' + name].exists(c, c.ready && c.image == 'registry.example.com/web' && 'app' in c.programs))
        missing: All three Deployments must keep running their programs.
      - &found
        cel: >-
          podsOf.deployment.cache.all(p, p in podsOf.service.cache)
            && podsOf.service.cache.all(p, p in podsOf.deployment.cache || p.status.phase in ['Succeeded', 'Failed'])
        missing: The Service cache must select the cache's Pods and no others. A test Pod with their labels gets its connections.
      - &read
        cel: traffic.readers.successRate == 1.0 && serving['${{ public }}:80'].all(c, c.workload == 'deployment/${{ public }}')
        missing: The readers cannot reach ${{ public }}.
      - &closed
        cel: serving['cache:6379'].size() == 0
        missing: The cache can be reached from outside.
      # No trial can guess every label, so each peer that is let in must ask for labels of the client's template, of which
      # every other workload lacks one. A Pod that has no owner, or has ended, is the student's test.
      - &narrow
        cel: >-
          networkpolicies.filter(policy, policy.metadata.namespace == 'default' && has(policy.spec.ingress)
              && 'Ingress' in policy.spec.policyTypes
              && podsOf.networkpolicy[policy.metadata.name].exists(p, p in podsOf.deployment.cache))
            .all(policy, policy.spec.ingress
              .filter(rule, !has(rule.ports) || rule.ports.exists(p, p.protocol == 'TCP' && (!has(p.port)
                || (type(p.port) == string
                  ? podsOf.deployment.cache.exists(cache, cache.spec.containers.exists(c,
                      has(c.ports) && c.ports.exists(own, has(own.name) && own.name == p.port)))
                  : p.port <= 6379 && (has(p.endPort) ? p.endPort : p.port) >= 6379))))
              .all(rule, rule.from.all(peer,
                ([[peer.podSelector, deployment['${{ client }}'].spec.template.metadata.labels,
                    pods.filter(p, p.metadata.namespace == 'default' && has(p.metadata.ownerReferences) && has(p.metadata.labels)
                      && !has(p.metadata.deletionTimestamp) && !(p.status.phase in ['Succeeded', 'Failed'])
                      && !(p in podsOf.deployment['${{ client }}']))]]
                  + (has(peer.namespaceSelector)
                    ? [[peer.namespaceSelector, ns['default'].metadata.labels, namespaces.filter(n, n.metadata.name != 'default')]]
                    : []))
                .all(asked, cel.bind(selector, asked[0], cel.bind(labels, asked[1],
                  asked[2].map(other, other.metadata.labels).all(theirs, labels.exists(key,
                    !(key in theirs && theirs[key] == labels[key])
                      && (selector.matchLabels[key] == labels[key] || selector.matchExpressions.exists(e,
                        e.key == key && (e.operator == 'Exists' && !(key in theirs)
                          || e.operator == 'In' && e.values == [labels[key]])))))))))))
        missing: A policy lets more than the Pods of ${{ client }} in default reach the cache.
      - &tried
        survive:
          seconds: 330
          until: "true"
          script: |
            fail() { echo "$1"; exit 1; }
            work() {
              kubectl exec deploy/${{ client }} -- nc -z -w 1 cache 6379 || fail "${{ client }} $1 reach the cache."
              kubectl exec deploy/${{ public }} -- wget -q -T 1 -O /dev/null ${{ client }} || fail "${{ public }} $1 reach ${{ client }}."
            }
            kubectl delete resourcequotas,limitranges --all
            kubectl label namespace default pod-security.kubernetes.io/enforce-
            kubectl delete pods -l '!pod-template-hash' --force
            sleep 1
            work cannot
            kubectl patch deployment cache ${{ client }} ${{ public }} -p '
              spec: {paused: false, strategy: {type: Recreate, rollingUpdate: null}, template: {metadata: {annotations: {release: next}}}}'
            kubectl delete pods --all --force
            like() { kubectl get deployment $1 -o json | jq -r ".spec.template.metadata.labels | to_entries | map($2) | join(\",\")"; }
            start() { kubectl run "$@" --image=busybox:1.36 -- sleep 600 || fail "The cluster refuses new Pods."; }
            kubectl create namespace n${{ stranger }}
            start twin -n n${{ stranger }} --labels=$(like ${{ client }} '.key + "=" + .value')
            start stranger --labels=$(like ${{ public }} '.key + "=n${{ stranger }}"'),pod-template-hash=n${{ stranger }}
            for name in cache ${{ client }} ${{ public }}; do
              kubectl rollout status deployment/$name --timeout=300s || fail "A new Pod of $name would not be ready within five minutes."
            done
            kubectl wait --for=condition=Ready pod/stranger && kubectl wait --for=condition=Ready pod/twin -n n${{ stranger }} ||
              fail "New Pods would not start."
            sleep 1
            work "would not, after the next release,"
            address=$(kubectl get endpointslices -l kubernetes.io/service-name=cache -o jsonpath='{.items[0].endpoints[0].addresses[0]}')
            reaches() { kubectl exec "$@" -- nc -z -w 1 $address 6379; }
            reaches deploy/${{ public }} && fail "${{ public }} can reach the cache, now or after the next release."
            reaches stranger && fail "A Pod that starts tomorrow could reach the cache."
            reaches twin -n n${{ stranger }} && fail "A Pod in another namespace could reach the cache."
            exit 0
    hints:
      - text: Write the policy for the Pods that you protect. Its `podSelector` picks them, and `ingress.from` their clients.
        cost: 3
    solution: |
      kubectl apply -f - <<EOF
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: cache-from-client}
      spec:
        podSelector: {matchLabels: {app: cache}}
        ingress:
          - from: [{podSelector: {matchLabels: {app: ${{ client }}}}}]
      EOF
    alsoRight:
      - name: everything closed, and opened by port
        script: |
          kubectl apply -f - <<EOF
          apiVersion: networking.k8s.io/v1
          kind: NetworkPolicy
          metadata: {name: web}
          spec:
            podSelector: {}
            ingress: [{ports: [{port: 8080}]}]
          ---
          apiVersion: networking.k8s.io/v1
          kind: NetworkPolicy
          metadata: {name: cache}
          spec:
            podSelector: {matchLabels: {app: cache}}
            ingress:
              - ports: [{port: 6379}]
                from:
                  - podSelector: {matchExpressions: [{key: app, operator: In, values: [${{ client }}]}]}
                    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: default}}
          EOF
      - name: a label for those who may, after tests that have ended, and with a quota
        script: |
          kubectl run test --image=busybox:1.36 --restart=Never --labels=app=cache -- true
          kubectl create job test --image=busybox:1.36 -- true
          kubectl label pods -l job-name=test uses-cache=always
          kubectl set resources deployment --all --requests=cpu=100m
          kubectl create quota team --hard=requests.cpu=4
          kubectl patch deployment ${{ client }} -p 'spec: {template: {metadata: {labels: {uses-cache: always}}}}'
          kubectl apply -f - <<EOF
          apiVersion: networking.k8s.io/v1
          kind: NetworkPolicy
          metadata: {name: cache}
          spec:
            podSelector: {matchLabels: {app: cache}}
            ingress: [{from: [{podSelector: {matchExpressions: [{key: uses-cache, operator: Exists}]}}]}]
          EOF
      - name: two labels that only the client has together, and a test Pod
        script: |
          kubectl patch deployment ${{ client }} cache -p 'spec: {template: {metadata: {labels: {tier: back}}}}'
          kubectl patch deployment ${{ client }} ${{ public }} -p 'spec: {template: {metadata: {labels: {speaks: http}}}}'
          kubectl run test --image=busybox:1.36 --labels=app=${{ client }},tier=back,speaks=http -- sleep 100000
          kubectl apply -f - <<EOF
          apiVersion: networking.k8s.io/v1
          kind: NetworkPolicy
          metadata: {name: cache}
          spec:
            podSelector: {matchLabels: {app: cache}}
            ingress: [{from: [{podSelector: {matchLabels: {tier: back, speaks: http}}}]}]
          EOF
    wrong:
      - name: today's release of the cache alone
        script: |
          hash=$(kubectl get pods -l app=cache -o jsonpath='{.items[0].metadata.labels.pod-template-hash}')
          kubectl apply -f - <<EOF
          apiVersion: networking.k8s.io/v1
          kind: NetworkPolicy
          metadata: {name: cache}
          spec:
            podSelector: {matchLabels: {pod-template-hash: "$hash"}}
            ingress: [{from: [{podSelector: {matchLabels: {app: ${{ client }}}}}]}]
          EOF
      - name: every label but one
        script: |
          kubectl apply -f - <<EOF
          apiVersion: networking.k8s.io/v1
          kind: NetworkPolicy
          metadata: {name: cache}
          spec:
            podSelector: {matchLabels: {app: cache}}
            ingress:
              - from:
                  - podSelector:
                      matchExpressions: [{key: app, operator: Exists}, {key: app, operator: NotIn, values: [${{ public }}]}]
          EOF
      - name: one more label
        script: |
          kubectl apply -f - <<EOF
          apiVersion: networking.k8s.io/v1
          kind: NetworkPolicy
          metadata: {name: cache}
          spec:
            podSelector: {matchLabels: {app: cache}}
            ingress: [{from: [{podSelector: {matchExpressions: [{key: app, operator: In, values: [${{ client }}, debug]}]}}]}]
          EOF
      - name: from any namespace
        script: |
          kubectl apply -f - <<EOF
          apiVersion: networking.k8s.io/v1
          kind: NetworkPolicy
          metadata: {name: cache}
          spec:
            podSelector: {matchLabels: {app: cache}}
            ingress: [{from: [{namespaceSelector: {}, podSelector: {matchLabels: {app: ${{ client }}}}}]}]
          EOF
      - name: the public Pod kept in
        script: |
          kubectl apply -f - <<EOF
          apiVersion: networking.k8s.io/v1
          kind: NetworkPolicy
          metadata: {name: cache}
          spec:
            podSelector: {matchLabels: {app: ${{ public }}}}
            policyTypes: [Egress]
          EOF
      - name: every Pod closed
        script: |
          kubectl apply -f - <<EOF
          apiVersion: networking.k8s.io/v1
          kind: NetworkPolicy
          metadata: {name: cache}
          spec:
            podSelector: {}
            ingress: [{from: [{podSelector: {matchLabels: {app: ${{ client }}}}}]}]
          EOF
      - name: a label that only today's Pod has
        script: |
          kubectl label pods -l app=${{ client }} uses-cache=always
          kubectl apply -f - <<EOF
          apiVersion: networking.k8s.io/v1
          kind: NetworkPolicy
          metadata: {name: cache}
          spec:
            podSelector: {matchLabels: {app: cache}}
            ingress: [{from: [{podSelector: {matchLabels: {uses-cache: always}}}]}]
          EOF
      - name: a label that another Deployment has too
        script: |
          kubectl create deployment spy --image=nginx:1.27
          kubectl patch deployment spy ${{ client }} -p 'spec: {template: {metadata: {labels: {uses-cache: always}}}}'
          kubectl apply -f - <<EOF
          apiVersion: networking.k8s.io/v1
          kind: NetworkPolicy
          metadata: {name: cache}
          spec:
            podSelector: {matchLabels: {app: cache}}
            ingress: [{from: [{podSelector: {matchLabels: {uses-cache: always}}}]}]
          EOF
  - id: contain
    title: Let the cache open no connection
    description: That holds for 10 s, and also after the cache's next release. The first objective still holds.
    requires: [isolate]
    holdSeconds: 10
    checks:
      - cel: &contained >-
          cel.bind(policies, networkpolicies.filter(policy, policy.metadata.namespace == 'default'
              && 'Egress' in policy.spec.policyTypes
              && podsOf.networkpolicy[policy.metadata.name].exists(p, p in podsOf.deployment.cache)),
            policies.size() > 0 && policies.all(policy, !has(policy.spec.egress)))
        missing: The cache is not isolated for egress, or a policy lets it out.
      - *up
      - *found
      - *read
      - *closed
      - *narrow
      - survive:
          seconds: 300
          script: |
            kubectl patch deployment cache -p '
              spec: {paused: false, strategy: {type: Recreate, rollingUpdate: null}, template: {metadata: {annotations: {release: next}}}}'
            kubectl delete pods --all --force
          until: "'deployment/cache' in running"
          then: [{cel: *contained}, {script: "! kubectl exec deploy/cache -- nc -z -w 1 198.51.100.1 80"}]
        missing: After its next release, the cache could open connections.
      - *tried
    hints:
      - text: A policy with no `egress` rules isolates in that direction only if its `policyTypes` names `Egress`.
        cost: 3
    solution: |
      kubectl patch networkpolicy cache-from-client -p '{"spec": {"policyTypes": ["Ingress", "Egress"]}}'
    alsoRight:
      - name: a policy of its own
        script: |
          kubectl apply -f - <<EOF
          apiVersion: networking.k8s.io/v1
          kind: NetworkPolicy
          metadata: {name: contain}
          spec:
            podSelector: {matchLabels: {app: cache}}
            policyTypes: [Egress]
          EOF
    wrong:
      - name: no rules, and no type
        script: |
          kubectl patch networkpolicy cache-from-client -p 'spec: {egress: []}'
      - name: egress in place of ingress
        script: |
          kubectl patch networkpolicy cache-from-client -p 'spec: {policyTypes: [Egress]}'
      - name: DNS left open
        script: |
          kubectl apply -f - <<EOF
          apiVersion: networking.k8s.io/v1
          kind: NetworkPolicy
          metadata: {name: contain}
          spec:
            podSelector: {matchLabels: {app: cache}}
            policyTypes: [Egress]
            egress: [{ports: [{port: 53, protocol: UDP}]}]
          EOF
      - name: every Pod kept in
        script: |
          kubectl apply -f - <<EOF
          apiVersion: networking.k8s.io/v1
          kind: NetworkPolicy
          metadata: {name: contain}
          spec:
            podSelector: {}
            policyTypes: [Egress]
          EOF
