title: Exit code 137
summary: A container dies without a word in its log. The kernel killed it.
level: intermediate
minutes: 15
briefing: |
  The `thumbnails` Pod restarts again and again, and its log shows no error. It keeps a cache of about 300 MiB,
  which the team will not shrink.

  A container that reaches its CPU limit is slowed down. One that reaches its memory limit is killed, with no
  chance to say so.

  Keep it running for two minutes. It must still have a memory limit, of no more than 1Gi, so that it cannot
  take the node down with it.
setup: |
  kubectl create deployment thumbnails --image=registry.example.com/memory-hog:2.1 --replicas=0
  kubectl set env deployment/thumbnails MEMORY=300Mi
  kubectl set resources deployment thumbnails --requests=memory=128Mi --limits=memory=256Mi
  kubectl scale deployment thumbnails --replicas=1
  sleep 120
objectives:
  - id: survive
    title: Keep thumbnails alive for two minutes
    holdSeconds: 120
    checks:
      - cel: >-
          deployment.thumbnails.spec.template.spec.containers.exists(c,
            c.image.contains('memory-hog') && c.env.exists(e, e.name == 'MEMORY' && e.value == '300Mi'))
        missing: The app and its 300Mi cache must stay as they are.
      - cel: >-
          deployment.thumbnails.spec.template.spec.containers.all(c,
            quantity(c.resources.limits.memory).compareTo(quantity('1Gi')) <= 0)
        missing: The container needs a memory limit of at most 1Gi.
      - cel: "'thumbnails' in rolledOut"
        missing: The thumbnails Pod is not running.
    hints:
      - text: Look for "Last State" in `kubectl describe pod`. 137 is 128 plus 9, the number of SIGKILL.
        cost: 1
      - text: Raise the limit above what the app needs, and the request too, so that the scheduler knows.
        cost: 3
    solution: kubectl set resources deployment thumbnails --requests=memory=384Mi --limits=memory=512Mi
