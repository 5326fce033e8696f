title: Who may talk to the database
summary: Close a database to every Pod but the one that needs it.
level: advanced
minutes: 20
briefing: |
  By default every Pod can reach every other. Here that means the public `blog` can reach `cache`, the Redis that
  holds customers' sessions. Only `api` should.

  A NetworkPolicy only ever allows. But once any policy selects a Pod, whatever is not allowed is dropped, and a
  dropped connection is not refused: it times out.

  Try it with `kubectl exec deploy/blog -- nc -z -w 2 cache 6379`.
setup: |
  kubectl create deployment cache --image=redis:7 --port=6379
  kubectl expose deployment cache
  for app in api blog; do
    kubectl create deployment $app --image=busybox:1.36 -- sleep 1000000
  done
  kubectl wait --for=condition=Available deployment --all --timeout=120s
objectives:
  - id: isolate
    title: Let only api reach the cache
    points: 20
    checks:
      - cel: networkpolicies.size() > 0
        missing: There is no NetworkPolicy.
      - cel: "['api', 'blog', 'cache'].all(name, name in rolledOut)"
        missing: All three Deployments must keep running.
      - script: kubectl exec deploy/api -- nc -z -w 2 cache 6379
        missing: api cannot reach the cache.
      - script: "! kubectl exec deploy/blog -- nc -z -w 2 cache 6379"
        missing: blog can still reach the cache.
      - script: |
          kubectl run newcomer --image=busybox:1.36 -- sleep 600
          kubectl wait --for=condition=Ready pod/newcomer
          ! kubectl exec newcomer -- nc -z -w 2 cache 6379
        missing: A Pod that starts tomorrow could still reach the cache.
    hints:
      - text: Write the policy for the Pods that you protect. Its `podSelector` picks them, and `ingress.from` their clients.
        cost: 3
    solution: |
      kubectl apply -f - <<EOF
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: cache-from-api}
      spec:
        podSelector: {matchLabels: {app: cache}}
        ingress:
          - from: [{podSelector: {matchLabels: {app: api}}}]
            ports: [{port: 6379}]
      EOF
