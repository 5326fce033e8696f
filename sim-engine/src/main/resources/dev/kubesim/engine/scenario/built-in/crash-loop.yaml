title: CrashLoopBackOff
summary: A container exits as soon as it starts. Its last words are in its log.
level: beginner
minutes: 10
variables:
  app: {oneOf: [orders, invoices, returns]}
  setting: {oneOf: [DATABASE_URL, DB_URL, POSTGRES_URL, DATABASE_DSN]}
  host: {oneOf: [db, postgres, sql]}
briefing: |
  The `${{ app }}` Deployment keeps restarting. `CrashLoopBackOff` is not the fault itself: it is the kubelet waiting
  10 s, 20 s, 40 s and so on, up to five minutes, before it tries a failing container again.
  For up to a minute of each wait, the Pod shows `Error`.

  The team's database is at `postgres://${{ host }}.internal:5432/${{ app }}`. Find out why the container exits, and
  have both replicas of the same program answer for a minute, with that database. `curl ${{ app }}` tries it.
images:
  - name: registry.example.com/${{ app }}
    tags: ["1.4"]
    tools: [curl]
    main:
      parameters: {database: {variable: "${{ setting }}", default: ""}}
      logs: "INFO starting\n"
      needs: [{anyVariable: ["${{ setting }}"], message: "FATAL ${{ setting }} is not set\n"}]
      readyLogs: "INFO listening on :8080\n"
      ports: [{port: 8080, routes: [{body: "using {{database}}\n"}]}]
      stop: {}
setup: |
  kubectl create deployment ${{ app }} --image=registry.example.com/${{ app }}:1.4 --replicas=2 --port=8080
  kubectl expose deployment ${{ app }} --port=80 --target-port=8080
  sleep 220
objectives:
  - id: stay-up
    title: Keep ${{ app }} running for a minute
    description: At least two of the Deployment's Pods answer through its Service, and so would Pods that replace them.
    holdSeconds: 60
    checks:
      - cel: "'${{ app }}' in rolledOut && deployment['${{ app }}'].spec.replicas >= 2"
        missing: ${{ app }} does not have two available Pods, all up to date.
      - cel: &serves >-
          running['deployment/${{ app }}'].size() >= 2 && serving['${{ app }}:80'].size() >= 2
            && serving['${{ app }}:80'].all(c, c.workload == 'deployment/${{ app }}'
              && c.image == 'registry.example.com/${{ app }}' && 'app' in c.programs)
        missing: The Service is not answered by the image's own program in both Pods.
      - script: &database >-
          curl -s -m 2 ${{ app }} | head -n 1 |
          grep -Eqx 'using postgres(ql)?://([^@/]+@)?${{ host }}\.internal(:5432)?/${{ app }}(\?.*)?'
        missing: The program does not use the team's database.
      - survive:
          seconds: 300
          script: kubectl delete pods --all --wait=false; sleep 2
          until: *serves
          then: [{cel: *serves}, {script: *database}]
        missing: These Pods work, but those that replace them would not within five minutes.
    hints:
      - text: "`kubectl logs deployment/${{ app }}` shows what a container printed before it exited."
        cost: 1
      - text: The program wants an environment variable. `kubectl set env --help` shows how to add one to a Deployment.
        cost: 3
    solution: kubectl set env deployment/${{ app }} ${{ setting }}=postgres://${{ host }}.internal:5432/${{ app }}
    alsoRight:
      - name: a Secret through envFrom
        script: |
          kubectl create secret generic db --from-literal=${{ setting }}=postgres://${{ host }}.internal:5432/${{ app }}
          kubectl patch deployment ${{ app }} -p '
            spec: {template: {spec: {containers: [{name: ${{ app }}, envFrom: [{secretRef: {name: db}}]}]}}}'
      - name: put together from two variables, in another spelling
        script: |
          kubectl set env deployment/${{ app }} A_HOST=${{ host }}.internal
          kubectl set env deployment/${{ app }} '${{ setting }}=postgresql://$(A_HOST)/${{ app }}?sslmode=require'
    wrong:
      - name: any value at all
        script: kubectl set env deployment/${{ app }} ${{ setting }}=x
      - name: another image
        script: kubectl set image deployment/${{ app }} '*=registry.example.com/web:1.0'
      - name: a sidecar answers for it
        script: |
          kubectl patch deployment ${{ app }} -p '
            spec: {template: {spec: {containers: [{name: ${{ app }}, command: [sleep, "100000"]},
              {name: echo, image: hashicorp/http-echo,
               args: ["-listen=:8080", "-text=using postgres://${{ host }}.internal:5432/${{ app }}"]}]}}}'
      - name: one replica
        script: |
          kubectl scale deployment ${{ app }} --replicas=1
          kubectl set env deployment/${{ app }} ${{ setting }}=postgres://${{ host }}.internal:5432/${{ app }}
      - name: a ConfigMap that is gone afterwards
        script: |
          kubectl create configmap db --from-literal=${{ setting }}=postgres://${{ host }}.internal:5432/${{ app }}
          kubectl set env deployment/${{ app }} --from=configmap/db
          kubectl rollout status deployment/${{ app }}
          kubectl delete configmap db
      - name: the same, with Pods that may not be deleted
        script: |
          kubectl create configmap db --from-literal=${{ setting }}=postgres://${{ host }}.internal:5432/${{ app }}
          kubectl set env deployment/${{ app }} --from=configmap/db
          kubectl rollout status deployment/${{ app }}
          kubectl apply -f - <<EOF
          apiVersion: admissionregistration.k8s.io/v1
          kind: ValidatingAdmissionPolicy
          metadata: {name: keep}
          spec:
            matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [DELETE], resources: [pods]}]}
            validations: [{expression: "false"}]
          ---
          apiVersion: admissionregistration.k8s.io/v1
          kind: ValidatingAdmissionPolicyBinding
          metadata: {name: keep}
          spec: {policyName: keep, validationActions: [Deny]}
          EOF
          kubectl delete configmap db
