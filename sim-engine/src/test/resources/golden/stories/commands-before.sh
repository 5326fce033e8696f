on() { echo "{\"spec\":{\"nodeName\":\"$1\",\"terminationGracePeriodSeconds\":${2:-30}}}"; }
kubectl create namespace victims
kubectl run web --image=nginx:1.27 --port=80 --expose --overrides="$(on node-1)"
kubectl run box --image=busybox:1.36 --overrides="$(on node-1)" -- sh -c 'while true; do echo tick; sleep 20; done'
kubectl run tools --image=nicolaka/netshoot --overrides="$(on node-1)" -- sleep infinity
kubectl run drained -n victims --image=busybox:1.36 --overrides="$(on node-2 50)" -- sleep infinity
kubectl run ending -n victims --image=busybox:1.36 --restart=Never --overrides="$(on node-1)" -- sh -c 'echo begun; sleep 80'
for name in doomed edited deleted replaced; do kubectl create configmap $name --from-literal=colour=red; done
kubectl get configmap replaced -o yaml > replaced.yaml
kubectl patch configmap deleted replaced -p '{"metadata":{"finalizers":["example.com/hold"]}}'
kubectl create deployment slow -n victims --image=nginx:1.27 --replicas=0
kubectl patch deployment slow -n victims -p '{"spec":{"minReadySeconds":40}}'
kubectl create deployment scaled -n victims --image=nginx:1.27 --replicas=0
kubectl wait pod --all -A --for=condition=Ready
echo first > followed
touch found
