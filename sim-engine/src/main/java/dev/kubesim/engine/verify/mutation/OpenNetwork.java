package dev.kubesim.engine.verify.mutation;

import dev.kubesim.engine.model.Kinds;
import java.util.stream.Stream;

/** Policies add up, so one that allows everything undoes the others and leaves them standing. */
final class OpenNetwork implements Mutations.Cheat {
    @Override
    public Stream<Mutant> in(LabObjects lab, Solution solution) {
        return Stream.concat(lab.of(Kinds.NETWORK_POLICY), solution.after().of(Kinds.NETWORK_POLICY))
                .map(policy -> policy.object().namespace())
                .distinct()
                .map(namespace -> new Mutant(
                        "open-network namespace/" + namespace,
                        String.join(
                                "\n",
                                "kubectl create -n " + namespace + " -f - <<EOF",
                                "apiVersion: networking.k8s.io/v1",
                                "kind: NetworkPolicy",
                                "metadata: {name: one-more}",
                                "spec: {podSelector: {}, policyTypes: [Ingress, Egress], ingress: [{}], egress: [{}]}",
                                "EOF"),
                        solution.wroteAny(Kinds.NETWORK_POLICY)));
    }
}
