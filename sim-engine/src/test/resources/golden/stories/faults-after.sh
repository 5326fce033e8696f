kubectl wait node --all --for=condition=Ready --timeout=0
test "$(kubectl get node -o name | wc -l)" = 3
kubectl wait -n victims pod/sick --for=condition=Ready --timeout=0
kubectl rollout status -n victims deployment/spread --timeout=1s
kubectl exec -n victims sick -c probed -- curl -sf web.default
