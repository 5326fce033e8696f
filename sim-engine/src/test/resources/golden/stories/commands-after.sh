is "$(kubectl get configmap edited -o jsonpath='{.data.colour}')" blue
is "$(kubectl get configmap -o name | xargs -n 1 basename | xargs)" 'edited go kube-root-ca.crt left replaced'
is "$(cat trapped)" late
test ! -e junk
progress | grep -q 'Grüß euch'
