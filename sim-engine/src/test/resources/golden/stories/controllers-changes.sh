kubectl exec servers -c httpd -- wget -qO- web/page
kubectl patch configmap settings -p '{"data":{"more":"text"}}'
kubectl patch pod db-0 -n victims --subresource=resize -p '{"spec":{"containers":[{"name":"db","resources":{"requests":{"cpu":"99"}}}]}}'
kubectl patch pod -n victims "$(kubectl get pod -n victims -l app=agent -o jsonpath='{.items[0].metadata.name}')" --subresource=status -p '{"status":{"phase":"Failed"}}'
kubectl create namespace brief
kubectl delete namespace brief --wait=false
kubectl delete service kubernetes
kubectl delete crd widgets.example.com --wait=false
kubectl delete volumeattributesclass fast --wait=false
