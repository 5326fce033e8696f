title: The image that is not there
summary: A Deployment's Pods never start. Read their Events to find out why.
level: beginner
minutes: 10
variables:
  app: {oneOf: [storefront, gallery, brochure, newsroom]}
  version: {oneOf: ["1.27", "1.26", "1.25"]}
  typo: {oneOf: [-alpnie, -apline, _alpine, -alpin]}
briefing: |
  The `${{ app }}` Deployment was meant to run nginx ${{ version }}, but none of its Pods has started.

  The API server does not check that an image exists: only the node that is to run it asks the registry. So a
  mistake in a name shows up late, in the Pod's status and Events, and not when the Deployment is created.

  Get both replicas running that version of nginx. Mend the Deployment, and not only the Pods that it has now.
setup: |
  kubectl create deployment ${{ app }} --image=nginx:${{ version }}${{ typo }} --replicas=2
  sleep 90
objectives:
  - id: pull
    title: Run both replicas of ${{ app }}
    description: >-
      nginx ${{ version }}, in any variant whose tag names that version, runs in at least two ready Pods, and in Pods that
      replace them.
    checks:
      - cel: "'${{ app }}' in rolledOut && deployment['${{ app }}'].spec.replicas >= 2"
        missing: ${{ app }} does not have two available Pods, all up to date.
      - cel: &runs >-
          running['deployment/${{ app }}'].filter(c, c.ready
            && c.image in ['docker.io/library/nginx', 'docker.io/nginxinc/nginx-unprivileged']
            && c.version.startsWith('${{ version }}') && 'nginx' in c.programs).size() >= 2
        missing: nginx ${{ version }} does not run in both Pods.
      - survive: {seconds: 300, script: kubectl delete pods --all --wait=false, until: *runs, then: [{cel: *runs}]}
        missing: These Pods work, but those that replace them would not within five minutes.
    hints:
      - text: The Events at the end of `kubectl describe pods` quote the registry's answer.
        cost: 1
      - text: Read the tag letter by letter. Change it as `kubectl set image --help` shows, and the Deployment replaces the Pods.
        cost: 3
    solution: kubectl set image deployment/${{ app }} nginx=nginx:${{ version }}-alpine
    alsoRight:
      - name: made again with more replicas
        script: |
          kubectl delete deployment ${{ app }}
          kubectl create deployment ${{ app }} --image=docker.io/library/nginx:${{ version }} --replicas=4
      - name: replaced with a patch release
        script: kubectl get deployment ${{ app }} -o yaml | sed 's/${{ typo }}/.1/' | kubectl replace -f -
      - name: the variant that does not run as root
        script: kubectl set image deployment/${{ app }} nginx=nginxinc/nginx-unprivileged:${{ version }}
    wrong:
      - name: the latest version
        script: kubectl set image deployment/${{ app }} nginx=nginx
      - name: the image set on each Pod
        script: kubectl set image pods -l app=${{ app }} nginx=nginx:${{ version }}
      - name: one replica
        script: |
          kubectl scale deployment ${{ app }} --replicas=1
          kubectl set image deployment/${{ app }} nginx=nginx:${{ version }}
      - name: nginx's image without nginx
        script: |
          kubectl delete deployment ${{ app }}
          kubectl create deployment ${{ app }} --image=nginx:${{ version }} --replicas=2 -- sleep 100000
