get() { kubectl exec servers -c httpd -- wget -qO- "$1"; }
test "$(get web/page)" = 'grüß dich'
get localhost:8000 | grep -q 'Directory listing'
get localhost:8001/passwd | grep -q root
test "$(get localhost:8002/hostname) $(get localhost:9376) $(get localhost:8080)" = 'servers servers ok'
test "$(get localhost:81) $(get localhost:82)" = 'one two'
test "$(kubectl exec servers -c redis -- redis-cli ping)" = PONG
test "$(kubectl exec deployment/web -- cat /settings/more)" = text
kubectl logs deployment/web | grep -q 'start worker processes'
kubectl wait pod/trainer --for=condition=Ready --timeout=0
kubectl wait -n victims job/failing --for=condition=Failed --timeout=0
kubectl get service web -o jsonpath='{.status.loadBalancer.ingress[0].ip}' | grep -q .
kubectl get service kubernetes
test -z "$(kubectl get namespace brief --ignore-not-found)"
