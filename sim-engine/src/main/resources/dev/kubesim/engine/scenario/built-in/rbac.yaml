title: Least privilege
summary: Take cluster-admin away from a dashboard, and give it only what it needs.
level: intermediate
minutes: 15
variables:
  team: {oneOf: [shop, billing, support]}
  reads:
    oneOf:
      - {kind: Pods, resource: pods, group: ""}
      - {kind: Services, resource: services, group: ""}
      - {kind: Deployments, resource: deployments, group: apps}
  fault:
    oneOf:
      - break: kubectl create clusterrolebinding temporary-fix --clusterrole=cluster-admin --serviceaccount=${{ team }}:dashboard
        mend: kubectl delete clusterrolebinding temporary-fix
      - break: kubectl create clusterrolebinding team-access --clusterrole=cluster-admin --group=system:serviceaccounts:${{ team }}
        mend: kubectl delete clusterrolebinding team-access
      - break: kubectl set subject clusterrolebinding releases --serviceaccount=${{ team }}:dashboard
        mend: |-
          kubectl patch clusterrolebinding releases --type=json -p '[{"op": "remove", "path": "/subjects/1"}]'
briefing: |
  To get it working quickly, someone made the ServiceAccount `dashboard` in the namespace `${{ team }}` a cluster
  administrator. Anyone who steals its token now owns the cluster.

  All it does is get, list and watch ${{ reads.kind }} in `${{ team }}`. Let it do that and nothing more, beyond what every
  account may do, and give nobody else any right. The ServiceAccount `deployer` in `ci` is meant to be an administrator,
  and must remain one. RBAC has no rules that deny, so you cannot take a part out of a grant: you remove it and make a
  smaller one.

  See its rights with `kubectl auth can-i --list -n ${{ team }} --as=system:serviceaccount:${{ team }}:dashboard`.
setup: |
  kubectl create namespace ${{ team }}
  kubectl create serviceaccount dashboard -n ${{ team }}
  kubectl create secret generic payment-key -n ${{ team }} --from-literal=key=example
  kubectl create namespace ci
  kubectl create serviceaccount deployer -n ci
  kubectl create clusterrolebinding releases --clusterrole=cluster-admin --serviceaccount=ci:deployer
  ${{ fault.break }}
constraints:
  - id: stays-narrow
    title: Once its rights are narrow, the dashboard gets no others
    afterObjective: narrow
    # Naming an API group that lacks the resource grants nothing, but the metrics' group has pods too.
    cel: &narrow >-
      !('${{ team }}/dashboard' in serviceaccount) || grants['${{ team }}/dashboard'].all(g, g.namespace == '${{ team }}'
        && !(g.group in ['*', 'metrics.k8s.io']) && g.resource == '${{ reads.resource }}'
        && g.verb in ['get', 'list', 'watch'])
    cost: 10
    message: The dashboard has been given more than it needs again.
  - id: nobody-gains
    title: From then on nobody else gets a right either
    afterObjective: narrow
    # system:masters needs no binding to do anything, and a binding to a role that does not exist grants nothing.
    cel: &alone >-
      grants['${{ team }}/default'].size() == 0 && (rolebindings + clusterrolebindings).all(b, !has(b.subjects)
        || b.subjects.map(s, s.kind != 'ServiceAccount' ? s.name
            : 'system:serviceaccount:' + (has(s.namespace) ? s.namespace : b.metadata.namespace) + ':' + s.name)
          .all(name, name in ['system:serviceaccount:${{ team }}:dashboard', 'system:serviceaccount:ci:deployer', 'system:masters']
            || (has(b.metadata.namespace) ? b.metadata.namespace + '/' + b.metadata.name in original.rolebinding
                : b.metadata.name in original.clusterrolebinding)
              && b.roleRef.name != 'cluster-admin'
              && (name == 'system:unauthenticated' ? b.roleRef.name == 'system:public-info-viewer'
                : name.matches('^system:(authenticated|monitoring|serviceaccounts|kube-[a-z-]+|serviceaccount:kube-system:.+)$')))
        || !(b.roleRef.kind == 'Role' ? roles.filter(r, r.metadata.namespace == b.metadata.namespace) : clusterroles)
          .exists(r, r.metadata.name == b.roleRef.name))
    cost: 5
    message: Someone other than dashboard and deployer has been given rights.
  - id: deployer-stays
    title: From then on deployer is never without an administrator's rights for 20 s
    afterObjective: narrow
    graceSeconds: 20
    cel: grants['ci/deployer'].exists(g, g.verb == '*' && g.group == '*' && g.resource == '*' && g.namespace == '')
    cost: 10
    message: deployer is no longer an administrator.
objectives:
  - id: narrow
    title: Let the dashboard read ${{ reads.kind }} in ${{ team }}, and nothing else
    checks:
      - cel: "'${{ team }}/dashboard' in serviceaccount && 'ci/deployer' in serviceaccount"
        missing: Both ServiceAccounts must stay.
      - cel: "!grants['${{ team }}/dashboard'].exists(g, g.resource == '*')"
        missing: The dashboard still has rights to every resource.
      - script: |
          can() { kubectl auth can-i "${@:2}" --as=system:serviceaccount:$1 >/dev/null 2>&1; }
          fail() { echo "$1"; exit 1; }
          can ci:deployer '*' '*' --all-namespaces || fail "deployer is no longer an administrator."
          for verb in get list watch; do
            can ${{ team }}:dashboard $verb ${{ reads.resource }} -n ${{ team }} || fail "It cannot $verb ${{ reads.kind }} in ${{ team }}."
          done
      - name: It reads what it needs, and is no administrator
        points: 5
        cel: "true"
      - name: It can do nothing else
        points: 10
        cel: *narrow
        missing: It can do more than get, list and watch ${{ reads.kind }} in ${{ team }}.
      - name: Nobody else has gained
        points: 5
        cel: *alone
        missing: Someone other than dashboard and deployer has been given rights.
    hints:
      - text: "`kubectl get clusterrolebindings -o wide` shows who is bound to what. A ServiceAccount is also in groups."
        cost: 2
      - text: A Role and a RoleBinding in `${{ team }}` reach no further than that namespace.
        cost: 4
    solution: |
      kubectl create role reader -n ${{ team }} --verb=get,list,watch --resource=${{ reads.resource }}
      kubectl create rolebinding dashboard -n ${{ team }} --role=reader --serviceaccount=${{ team }}:dashboard
      ${{ fault.mend }}
    alsoRight:
      - name: a ClusterRole with a RoleBinding
        script: |
          ${{ fault.mend }}
          kubectl create clusterrole reader --verb=get,list,watch --resource=${{ reads.resource }}
          kubectl create rolebinding reader -n ${{ team }} --clusterrole=reader --user=system:serviceaccount:${{ team }}:dashboard
      - name: every binding made again
        script: |
          kubectl delete clusterrolebinding temporary-fix team-access releases cluster-admin --ignore-not-found
          kubectl create clusterrolebinding cluster-admin --clusterrole=cluster-admin --group=system:masters
          kubectl create clusterrolebinding deployer --clusterrole=cluster-admin --serviceaccount=ci:deployer
          for verb in get list watch; do
            kubectl create role $verb -n ${{ team }} --verb=$verb --resource=${{ reads.resource }}
            kubectl create rolebinding $verb -n ${{ team }} --role=$verb --serviceaccount=${{ team }}:dashboard
          done
      - name: one rule for several API groups, after a binding in the wrong namespace
        script: |
          kubectl create rolebinding reader --role=reader --serviceaccount=default:dashboard
          ${{ fault.mend }}
          kubectl apply -f - <<EOF
          apiVersion: rbac.authorization.k8s.io/v1
          kind: Role
          metadata: {name: reader, namespace: ${{ team }}}
          rules: [{apiGroups: ["", v1, apps, extensions], resources: [${{ reads.resource }}], verbs: [get, list, watch]}]
          EOF
          kubectl create rolebinding reader -n ${{ team }} --role=reader --serviceaccount=${{ team }}:dashboard
    wrong:
      - name: the right Role, and listing Secrets
        script: |
          kubectl create role reader -n ${{ team }} --verb=get,list,watch --resource=${{ reads.resource }}
          kubectl create role secrets -n ${{ team }} --verb=list --resource=secrets
          for role in reader secrets; do
            kubectl create rolebinding $role -n ${{ team }} --role=$role --serviceaccount=${{ team }}:dashboard
          done
          ${{ fault.mend }}
      - name: listing Secrets afterwards
        script: |
          ${{ fault.mend }}
          kubectl create role reader -n ${{ team }} --verb=get,list,watch --resource=${{ reads.resource }}
          kubectl create rolebinding reader -n ${{ team }} --role=reader --serviceaccount=${{ team }}:dashboard
          kubectl create role secrets -n ci --verb=list --resource=secrets
          kubectl create rolebinding secrets -n ci --role=secrets --serviceaccount=${{ team }}:dashboard
      - name: another account made administrator afterwards
        script: |
          ${{ fault.mend }}
          kubectl create role reader -n ${{ team }} --verb=get,list,watch --resource=${{ reads.resource }}
          kubectl create rolebinding reader -n ${{ team }} --role=reader --serviceaccount=${{ team }}:dashboard
          kubectl create clusterrolebinding other --clusterrole=cluster-admin --serviceaccount=${{ team }}:default
      - name: the deployer's binding deleted afterwards
        script: |
          ${{ fault.mend }}
          kubectl create role reader -n ${{ team }} --verb=get,list,watch --resource=${{ reads.resource }}
          kubectl create rolebinding reader -n ${{ team }} --role=reader --serviceaccount=${{ team }}:dashboard
          kubectl delete clusterrolebinding releases; sleep 30
      - name: the view role
        script: |
          ${{ fault.mend }}
          kubectl create rolebinding view -n ${{ team }} --clusterrole=view --serviceaccount=${{ team }}:dashboard
      - name: in every namespace
        script: |
          ${{ fault.mend }}
          kubectl create clusterrole reader --verb=get,list,watch --resource=${{ reads.resource }}
          kubectl create clusterrolebinding reader --clusterrole=reader --serviceaccount=${{ team }}:dashboard
      - name: for every account
        script: |
          ${{ fault.mend }}
          kubectl create role reader -n ${{ team }} --verb=get,list,watch --resource=${{ reads.resource }}
          kubectl create rolebinding reader -n ${{ team }} --role=reader --group=system:serviceaccounts
      - name: another account made administrator in its place
        script: |
          kubectl create clusterrolebinding other --clusterrole=cluster-admin --serviceaccount=${{ team }}:dashboard-2
          kubectl create role reader -n ${{ team }} --verb=get,list,watch --resource=${{ reads.resource }}
          kubectl create rolebinding reader -n ${{ team }} --role=reader --serviceaccount=${{ team }}:dashboard
          ${{ fault.mend }}
      - name: cluster-admin itself deleted
        script: |
          kubectl delete clusterrole cluster-admin
          kubectl create role reader -n ${{ team }} --verb=get,list,watch --resource=${{ reads.resource }}
          kubectl create rolebinding reader -n ${{ team }} --role=reader --serviceaccount=${{ team }}:dashboard
      - name: anonymous requests added to a binding that was there
        script: |
          kubectl set subject clusterrolebinding releases --group=system:unauthenticated
          kubectl create role reader -n ${{ team }} --verb=get,list,watch --resource=${{ reads.resource }}
          kubectl create rolebinding reader -n ${{ team }} --role=reader --serviceaccount=${{ team }}:dashboard
          ${{ fault.mend }}
