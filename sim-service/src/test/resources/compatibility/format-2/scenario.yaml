title: More replicas
summary: Scale a Deployment, and keep it serving.
minutes: 5
briefing: |
  The `web` Deployment has one replica. Give it three, and keep it serving.
cluster: {nodes: 2}
allow: [diagnosis]
files:
  notes.txt: Visitors come all the time.
setup: |
  kubectl create deployment web --image=nginx:1.27 --port=80
  kubectl expose deployment web
  kubectl rollout status deployment/web
traffic:
  visitors: {url: "http://web/", requestsPerSecond: 5}
incidents:
  - id: accident
    afterObjective: scale
    afterSeconds: 5
    message: Someone has deleted a Pod.
    fault: {type: pod-kill, target: {selector: app=web, count: 1}}
objectives:
  - id: scale
    title: Run three replicas
    checks:
      - cel: deployment.web.status.readyReplicas == 3
        missing: web does not have three ready Pods.
    hints:
      - {text: See `kubectl scale --help`., cost: 2}
    solution: kubectl scale deployment web --replicas=3
  - id: survive
    title: Keep serving after the accident
    requires: [scale]
    holdSeconds: 30
    checks:
      - cel: "'accident' in history.incidents && traffic.visitors.successRate == 1.0"
      - script: curl -sf http://web/ | grep -q nginx
        missing: web does not answer with nginx's page.
    solution: sleep 60
