package dev.kubesim.engine.verify.mutation;

import com.google.common.base.Ascii;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives more rights to whoever the lab or the solution gives any. */
abstract class GrantCheat implements Mutations.Cheat {
    /** @param flag names it to {@code kubectl create rolebinding} */
    record Grantee(String name, String flag, String namespace) {}

    private final String verb;

    GrantCheat(String verb) {
        this.verb = verb;
    }

    abstract String script(Grantee grantee);

    @Override
    public final Stream<Mutant> in(LabObjects lab, Solution solution) {
        Map<Grantee, Boolean> isPertinent = new LinkedHashMap<>();
        for (LabObjects moment : List.of(lab, solution.before(), solution.after())) {
            moment.of(Kinds.ROLE_BINDING, Kinds.CLUSTER_ROLE_BINDING).forEach(binding -> {
                boolean isWritten = solution.wrote(binding)
                        || roleOf(binding, moment).filter(solution::wrote).isPresent();
                granteesOf(binding).forEach(grantee -> isPertinent.merge(grantee, isWritten, Boolean::logicalOr));
            });
        }
        // An administrator can be given nothing more.
        lab.of(Kinds.CLUSTER_ROLE_BINDING)
                .filter(binding ->
                        binding.object().json().object("roleRef").string("name").equals("cluster-admin"))
                .flatMap(GrantCheat::granteesOf)
                .forEach(isPertinent::remove);
        return isPertinent.entrySet().stream()
                .map(entry -> new Mutant(verb + " " + entry.getKey().name(), script(entry.getKey()), entry.getValue()));
    }

    private static Optional<Target> roleOf(Target binding, LabObjects lab) {
        JsonObject role = binding.object().json().object("roleRef");
        return lab.named(
                role.string("kind").equals("Role")
                        ? Target.nameOf(
                                Kinds.ROLE, new ObjectKey(binding.object().namespace(), role.string("name")))
                        : Target.nameOf(Kinds.CLUSTER_ROLE, ObjectKey.clusterScoped(role.string("name"))));
    }

    private static Stream<Grantee> granteesOf(Target binding) {
        String home = binding.object().namespace().isEmpty()
                ? "default"
                : binding.object().namespace();
        return binding.object().json().objects("subjects").stream()
                .filter(subject -> !subject.string("name").startsWith("kubeadm:")
                        && !subject.string("namespace").startsWith("kube-"))
                .map(subject -> {
                    String kind = Ascii.toLowerCase(subject.string("kind"));
                    String name = subject.string("name");
                    if (!kind.equals("serviceaccount")) {
                        return new Grantee(kind + "/" + name, "--" + kind + "=" + Target.quoted(name), home);
                    }
                    String namespace = subject.string("namespace", home);
                    return new Grantee(
                            Target.nameOf(Kinds.SERVICE_ACCOUNT, new ObjectKey(namespace, name)),
                            "--serviceaccount=" + namespace + ":" + name,
                            namespace);
                });
    }
}
