hint scale
is "$(slow 1 2 | awk '{ sum += $1; seen[$1] = 1 } END { print sum, length(seen) }')" '3 2'
is "$(slow a b | cat -n | tr -s ' \t' ' ' | xargs)" '1 a 2 b'
is "$(slow ab cd | dd bs=1 2> /dev/null | cut -c2 | tee teed | xargs)" 'b d'; is "$(xargs < teed)" 'b d'
is "$(slow a a | uniq -c | xargs) $(slow a b | grep -c .)" '2 a 2'
is "$(slow a b | head -n 2 | sed 'H;$!d;x;s/\n//g')" ab
is "$(slow '{"a":' '1}' | jq .a)" 1
is "$(slow 'a b' c | wc -w)" 3
is "$(seq 30000 | { sleep 60; tail -n 1; })" 30000
is "$(find found -exec sh -c 'sleep 60; echo $0' {} \;)" found
is "$(echo 30 30 | xargs -n 1 sh -c 'sleep $0; echo $0' | xargs)" '30 30'
lasts tail -f followed > tailed; is "$(xargs < tailed)" 'first second'
lasts watch -n 20 'cat followed' > watched; grep -q second watched
code=0; curl -s -m 60 http://10.255.0.1/ || code=$?; is $code 28
code=0; nc -z -w 60 10.255.0.1 80 || code=$?; is $code 1
kubectl exec tools -- sh -c 'for each in 1 2 3; do nslookup web; done' | grep -q web.default
kubectl exec tools -- ping -c 60 127.0.0.1 | grep -q ' 0% packet loss'
kubectl exec box -- sh -c 'printf "HTTP/1.1 200 OK\r\n\r\nhello" | nc -l -p 8080' | grep -q 'GET /knock'
kubectl exec box -- sh -c 'i=0; while [ $i -lt 30000 ]; do i=$((i + 1)); done; echo $i' | grep -qx 30000
lasts kubectl get configmap -w > got; grep -q '^go ' got
lasts kubectl get --raw '/api/v1/namespaces/default/configmaps?watch=true' > raw; grep -q '"name":"go"' raw
lasts kubectl events -n victims --watch > events; grep -q Killing events
lasts kubectl logs -f box --tail=0 > logged; test "$(grep -c tick logged)" -ge 4
lasts kubectl attach box > attached; test "$(grep -c tick attached)" -ge 4
lasts kubectl port-forward pod/web 8080:80
kubectl wait --for=create configmap/go --timeout=1h
kubectl wait --for=delete configmap/deleted --timeout=1h
kubectl delete configmap deleted
kubectl replace --force -f replaced.yaml
kubectl drain node-2 --force
kubectl scale deployment slow -n victims --replicas=1; kubectl rollout status deployment/slow -n victims
kubectl scale deployment scaled -n victims --replicas=1 --timeout=5m
is "$(kubectl run brief -n victims --image=busybox:1.36 --restart=Never --rm -i --quiet -- sh -c 'sleep 50; echo done')" done
declare -A keyed=([a]=1); list=(x y); f() { for x in "${list[@]}"; do for ((i = 0; i < 1; i++)); do if case $x in x) while ! { V=1 eval 'sleep 60'; }; do :; done ;& *) ;; esac; then :; fi; done; done > /dev/null; }; time f && is "${keyed[a]}${list[1]}" 1y
trap 'sleep 30; echo late > trapped' EXIT; trap 'sleep 30' USR1; kill -USR1 $BASHPID; sleep 1
g() { local n=$((1 + 1)); ((n++)); (cat <(echo "$n")) & wait; [[ ! -z $n && ($n == 3 || -f x) ]]; h() { time ! false; echo ${}; }; }; sleep 60; is "$(g)" 3
is "$(slow a b | { read -r first; read -r second; echo $first$second; })" ab
(sleep 1; exit 3) &
code=0; bash -c 'set -e; trap "sleep 60" ERR; (exit 3); echo wrong' || code=$?; is $code 3
