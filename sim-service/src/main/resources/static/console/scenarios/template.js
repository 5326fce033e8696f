/** What a new scenario starts from. It passes a strict verification. */
export const TEMPLATE = `title: More replicas
summary: Scale a Deployment.
minutes: 5
variables:
  app: {oneOf: [shop, cart, search]}
briefing: |
  The \`\${{ app }}\` Deployment has one replica. Give it exactly three.
setup: |
  kubectl create deployment \${{ app }} --image=nginx:1.27
  kubectl rollout status deployment/\${{ app }}
objectives:
  - id: scale
    title: Run three replicas
    checks:
      - cel: running['deployment/\${{ app }}'].filter(c, c.ready && 'nginx' in c.programs).size() == 3
        missing: \${{ app }} does not have three ready Pods that run nginx.
      - cel: deployment['\${{ app }}'].spec.replicas == 3
        missing: \${{ app }} does not ask for three replicas.
    hints:
      - {text: See \`kubectl scale --help\`., cost: 2}
    solution: kubectl scale deployment \${{ app }} --replicas=3
    alsoRight:
      - name: a patch
        script: |
          kubectl patch deployment \${{ app }} -p '{"spec": {"replicas": 3}}'
    wrong:
      - name: another Deployment
        script: kubectl create deployment more --image=nginx:1.27 --replicas=2
`;
