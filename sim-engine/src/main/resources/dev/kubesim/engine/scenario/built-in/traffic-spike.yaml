title: The sale starts at noon
summary: Set up an autoscaler that really works, before the traffic arrives.
level: intermediate
minutes: 20
briefing: |
  `shop` has one replica and a quiet morning. A sale is about to bring ten times the traffic.

  A HorizontalPodAutoscaler's CPU target is a percentage of what the Pods *request*. With no request there is
  nothing to take a percentage of, and it shows `<unknown>` for ever.

  Autoscale `shop` between 1 and 10 replicas, aiming at half of a `200m` request. The sale starts once your
  autoscaler has a reading.
setup: |
  kubectl create deployment shop --image=registry.example.com/web:1.0 --port=8080
  kubectl expose deployment shop --port=80 --target-port=8080
  kubectl rollout status deployment/shop
traffic:
  shoppers: {url: "http://shop/", requestsPerSecond: 10}
incidents:
  - id: sale
    afterObjective: measure
    afterSeconds: 15
    message: The sale has started.
    fault: {type: load-spike, factor: 10}
objectives:
  - id: measure
    title: Have an autoscaler that can read shop's CPU
    checks:
      - cel: horizontalpodautoscalers.exists(h, h.spec.scaleTargetRef.name == 'shop')
        missing: No autoscaler targets shop.
      - cel: >-
          horizontalpodautoscalers.exists(h, h.spec.scaleTargetRef.name == 'shop'
            && h.status.conditions.exists(c, c.type == 'ScalingActive' && c.status == 'True'))
        missing: The autoscaler has no reading yet. `kubectl describe hpa` says why.
    hints:
      - text: You need both `kubectl set resources` and `kubectl autoscale`. A new Pod has metrics after about 30 s.
        cost: 3
    solution: |
      kubectl set resources deployment shop --requests=cpu=200m
      kubectl autoscale deployment shop --min=1 --max=10 --cpu=50%
  - id: absorb
    title: Let it absorb the sale
    requires: [measure]
    holdSeconds: 60
    checks:
      - cel: "'sale' in history.incidents"
        missing: The sale has not started yet.
      - cel: >-
          horizontalpodautoscalers.exists(h, h.spec.scaleTargetRef.name == 'shop' && h.status.currentReplicas > 1
            && h.status.currentMetrics.exists(m, m.resource.current.averageUtilization <= 70))
        missing: The Pods still use more than 70% of their request.
    hints:
      - text: Follow `kubectl get hpa -w`. It wants ceil(replicas × use ÷ target), and no more than its maximum.
    solution: sleep 120
