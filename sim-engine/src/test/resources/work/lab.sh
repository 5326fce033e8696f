# What every script finds: one long line, many lines, bytes that are no text, many files, and a few objects.
echo ⟦aaaa⟧ > line
echo '⟦a ⟧' > words
seq $N | shuf > lines
yes a | head -$N > same
head -c $((4 * N)) /dev/urandom > binary
echo '{⟦"k#": [#, "a"],⟧/2 "z": 1}' > json
echo 'a: ⟦aaaa⟧' > yaml
mkdir files
(cd files; touch ⟦f# ⟧/16)
kubectl create configmap big --from-file=line
kubectl create deployment web --image=nginx:1.27 --replicas=2
kubectl expose deployment web --port=80
sleep 30

# Defines the kind T by the schema of its spec, and more fields of its version.
crd() { echo "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: ts.a.io}, spec: {group: a.io, scope: Cluster, names: {plural: ts, kind: T}, versions: [{name: v1, served: true, storage: true, $2 schema: {openAPIV3Schema: {type: object, properties: {spec: $1}}}}]}}" | kubectl create -f -; }

# Applies a T with this spec.
t() { echo "{apiVersion: a.io/v1, kind: T, metadata: {name: a}, spec: $1}" | kubectl apply ${2:---server-side=false} -f - 2>&1 | tail -c 200; }

# Holds every write to these validations.
policy() {
  kubectl create -f - <<END
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: a}, spec: {validations: [$1], matchConstraints: {resourceRules: [{apiGroups: ["*"], apiVersions: ["*"], operations: ["*"], resources: ["*"]}]}}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: a}, spec: {policyName: a, validationActions: [Deny]}}
END
}
