title: The sale starts at noon
summary: Set up an autoscaler that really works, before the traffic arrives.
level: intermediate
minutes: 20
variables:
  cpu:
    oneOf:
      - {target: 100, request: 200, needed: 5}
      - {target: 80, request: 160, needed: 6}
      - {target: 150, request: 300, needed: 4}
  most: {oneOf: [10, 8, 9]}
briefing: |
  `shop` has one replica and a quiet morning. A sale is about to bring ten times the traffic.

  A HorizontalPodAutoscaler's CPU target is either an amount, or a percentage of what the Pods *request*. With no request
  there is nothing to take a percentage of, and such an autoscaler shows `<unknown>` for ever.

  Autoscale `shop` between 1 and ${{ most }} replicas, aiming at `${{ cpu.target }}m` of CPU for each Pod: half of a
  `${{ cpu.request }}m` request, say. The sale starts once your autoscaler has a reading.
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
    description: It has those bounds and that target, and a reading of the Pods that serve the shoppers.
    checks:
      - &serves
        cel: >-
          traffic.shoppers.successRate == 1.0 && serving['shop:80'].size() > 0 && serving['shop:80'].all(c,
            c.workload == 'deployment/shop' && c.image == 'registry.example.com/web' && 'app' in c.programs)
        missing: The shoppers are not all served by shop's own program.
      - &bounded
        cel: >-
          horizontalpodautoscalers.exists(h, h.metadata.namespace == 'default' && h.spec.scaleTargetRef.name == 'shop'
            && h.spec.minReplicas == 1 && h.spec.maxReplicas == ${{ most }})
        missing: No autoscaler keeps shop between 1 and ${{ most }} replicas.
      - &reading
        cel: >-
          horizontalpodautoscalers.filter(h, h.metadata.namespace == 'default' && h.spec.scaleTargetRef.name == 'shop')
            .all(h, h.status.conditions.exists(c, c.type == 'ScalingActive' && c.status == 'True'))
        missing: The autoscaler has no reading. `kubectl describe hpa` says why.
      - &aimed
        cel: >-
          horizontalpodautoscalers.exists(h, h.metadata.namespace == 'default' && h.spec.scaleTargetRef.name == 'shop'
            && cel.bind(metrics,
              h.spec.metrics.map(m, has(m.resource) ? m.resource : m.containerResource).filter(m, m.name == 'cpu'),
              metrics.size() > 0 && metrics.all(m, serving['shop:80'].all(c, (!has(m.container) || m.container == c.name) && cel.bind(millicores,
                has(m.target.averageValue)
                  ? quantity(m.target.averageValue).asApproximateFloat() * 1000.0
                  : double(m.target.averageUtilization * running['deployment/shop']
                      .filter(other, other.pod == c.pod && (!has(m.container) || other.name == m.container))
                      .map(other, int(other.cpuRequest)).sum()) / 100.0,
                millicores >= 0.97 * ${{ cpu.target }}.0 && millicores <= 1.03 * ${{ cpu.target }}.0)))))
        missing: Each of the autoscaler's CPU targets must come to ${{ cpu.target }}m for a Pod, and count shop's own container.
    hints:
      - text: See `kubectl set resources --help` and `kubectl autoscale --help`. A new Pod has metrics after about 30 s.
        cost: 3
    solution: |
      kubectl set resources deployment shop --requests=cpu=${{ cpu.request }}m
      kubectl autoscale deployment shop --min=1 --max=${{ most }} --cpu=50%
    alsoRight:
      - name: an amount
        script: kubectl autoscale deployment shop --max=${{ most }} --cpu=${{ cpu.target }}m
      - name: all of a smaller request, for the container
        script: |
          kubectl apply -f - <<EOF
          apiVersion: autoscaling/v2
          kind: HorizontalPodAutoscaler
          metadata: {name: sale}
          spec:
            scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: shop}
            maxReplicas: ${{ most }}
            metrics:
              - type: ContainerResource
                containerResource: {name: cpu, container: web, target: {type: Utilization, averageUtilization: 100}}
          EOF
          kubectl set resources deployment shop --requests=cpu=${{ cpu.target }}m
    wrong:
      - name: two replicas of two cores
        script: |
          kubectl set resources deployment shop --requests=cpu=2
          kubectl autoscale deployment shop --min=2 --max=2 --cpu=50%
      - name: half of two cores
        script: |
          kubectl set resources deployment shop --requests=cpu=2
          kubectl autoscale deployment shop --min=1 --max=${{ most }} --cpu=50%
      - name: a percentage of no request
        script: kubectl autoscale deployment shop --min=1 --max=${{ most }} --cpu=50%
      - name: memory
        script: kubectl autoscale deployment shop --min=1 --max=${{ most }} --memory=${{ cpu.target }}Mi
      - name: a second target that is far lower
        script: |
          kubectl autoscale deployment shop --max=${{ most }} --cpu=20m
          kubectl patch hpa shop --type=json -p '[{"op": "add", "path": "/spec/metrics/-",
            "value": {"type": "Resource", "resource": {"name": "cpu", "target": {"type": "AverageValue", "averageValue": "${{ cpu.target }}m"}}}}]'
  - id: absorb
    title: Let it absorb the sale
    description: >-
      The autoscaler has carried the sale for a minute. Under a far larger crowd, it would have ${{ most }} Pods serving within
      five minutes. With no shoppers, it would be back at one within ten.
    requires: [measure]
    holdSeconds: 60
    checks:
      - cel: "'sale' in history.incidents"
        missing: The sale has not started yet.
      - cel: serving['shop:80'].size() >= ${{ cpu.needed }}
        missing: The Pods are too few for the sale.
      - *serves
      - *bounded
      - *reading
      - *aimed
      - name: It grows to its maximum
        points: 5
        survive:
          seconds: 300
          traffic: {crowd: {url: "http://shop/", requestsPerSecond: 400}}
          # An autoscaler goes back to the most that it lately wanted, whatever it reads now, so this one is new.
          script: |
            kubectl get hpa -o json | jq '.items[] | {apiVersion, kind, metadata: {generateName: "again-"}, spec}' > again.json
            kubectl delete hpa --all
            kubectl scale deployment shop --replicas=3
            sleep 5
            kubectl create -f again.json
          until: &grown serving['shop:80'].size() == ${{ most }}
          then: [{cel: *grown}]
        missing: Under a far larger crowd, shop would not grow from three Pods to ${{ most }} within five minutes.
      - name: It shrinks when the shoppers leave
        points: 5
        survive:
          seconds: 600
          fault: {type: load-stop}
          # The student's own load generators are shoppers too.
          script: |
            kubectl delete deployments,jobs --field-selector=metadata.name!=shop
            kubectl delete pods -l '!pod-template-hash' --force
          until: &shrunk deployment.shop.spec.replicas == 1
          then: [{cel: *shrunk}]
        missing: With no shoppers, shop would not be back at one replica within ten minutes.
    hints:
      - text: Follow `kubectl get hpa -w`. It wants ceil(replicas × use ÷ target), and no more than its maximum.
    solution: sleep 120
    alsoRight:
      - name: scaled by hand ahead of it
        script: kubectl scale deployment shop --replicas=${{ most }}
    wrong:
      - name: scaled by hand in its place
        script: kubectl delete hpa shop; kubectl scale deployment shop --replicas=${{ most }}
      - name: an autoscaler that may not grow
        script: |
          kubectl patch hpa shop -p 'spec: {behavior: {scaleUp: {selectPolicy: Disabled}}}'
          kubectl scale deployment shop --replicas=${{ cpu.needed }}
      - name: a limit below the target, and scaled by hand
        script: |
          kubectl set resources deployment shop --requests=cpu=50m --limits=cpu=50m
          kubectl delete hpa shop
          kubectl scale deployment shop --replicas=${{ most }}
          kubectl autoscale deployment shop --max=${{ most }} --cpu=${{ cpu.target }}m
      - name: an autoscaler that may not shrink
        script: |
          kubectl patch hpa shop -p 'spec: {behavior: {scaleDown: {selectPolicy: Disabled}}}'
