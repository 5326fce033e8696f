kubectl create configmap go
kubectl patch configmap deleted replaced -p '{"metadata":{"finalizers":null}}'
echo second >> followed
is "$(kubectl exec tools -- curl -s "$(kubectl get pod box -o jsonpath='{.status.podIP}'):8080/knock")" hello
curl -s localhost:8080 | grep -q nginx
