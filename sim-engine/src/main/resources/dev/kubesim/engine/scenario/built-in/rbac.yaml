title: Least privilege
summary: Take cluster-admin away from a dashboard, and give it only what it needs.
level: intermediate
minutes: 15
briefing: |
  To get it working quickly, someone made the ServiceAccount `dashboard` in the namespace `shop` a cluster
  administrator. Anyone who breaks into its Pod now owns the cluster.

  All it does is get, list and watch Pods in `shop`. RBAC has no rules that deny, so you cannot narrow a grant:
  you remove it and make a smaller one.

  Try its rights with `kubectl auth can-i --as=system:serviceaccount:shop:dashboard`.
setup: |
  kubectl create namespace shop
  kubectl create serviceaccount dashboard -n shop
  kubectl create secret generic payment-key -n shop --from-literal=key=example
  kubectl create clusterrolebinding temporary-fix --clusterrole=cluster-admin --serviceaccount=shop:dashboard
objectives:
  - id: narrow
    title: Let the dashboard read Pods in shop, and nothing dangerous
    points: 20
    checks:
      - script: |
          can() { kubectl auth can-i "$@" --as=system:serviceaccount:shop:dashboard >/dev/null 2>&1; }
          fail() { echo "$1"; exit 1; }
          can get secrets -n shop && fail "It can still read Secrets."
          can delete pods -n shop && fail "It can still delete Pods."
          can create pods -n shop && fail "It can still create Pods."
          can list pods -n kube-system && fail "It can still see other namespaces."
          for verb in get list watch; do
            can $verb pods -n shop || fail "It cannot $verb Pods in shop."
          done
    hints:
      - text: "`kubectl get clusterrolebindings -o wide` shows who is bound to what."
        cost: 2
      - text: A Role and a RoleBinding in `shop` reach no further than that namespace.
        cost: 4
    solution: |
      kubectl create role pod-reader -n shop --verb=get,list,watch --resource=pods
      kubectl create rolebinding dashboard -n shop --role=pod-reader --serviceaccount=shop:dashboard
      kubectl delete clusterrolebinding temporary-fix
