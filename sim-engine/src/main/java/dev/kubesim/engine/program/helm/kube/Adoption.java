package dev.kubesim.engine.program.helm.kube;

import static dev.kubesim.engine.text.GoStrings.quote;

import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides whether a release may have the objects that exist already. */
public final class Adoption {
    private Adoption() {}

    /** Those that exist. One that is not marked as the release's own is an error, unless ownership is taken. */
    public static List<ReleaseObject> existing(
            HelmClient client, List<ReleaseObject> objects, ObjectKey release, boolean takesOwnership) {
        return ReleaseObject.listOf(client.call().steps().each("adopt", objects, object -> {
            if (!object.metadata().string("generateName").isEmpty()) {
                if (!object.name().isEmpty()) {
                    throw new BadInputException("metadata.name and metadata.generateName cannot both be set");
                }
                return JsonNull.NULL;
            }
            String described =
                    object.kind() + " " + quote(object.name()) + " in namespace " + quote(object.namespace());
            Optional<Resource> live = HelmFailure.explaining(
                            "could not get information about the resource " + described,
                            () -> client.client().find(object.path()))
                    .map(Resource::new);
            List<String> problems = live.map(found -> problems(found, release)).orElse(List.of());
            if (!takesOwnership && !problems.isEmpty()) {
                throw new BadInputException(described
                        + " exists and cannot be imported into the current release: invalid ownership metadata; "
                        + String.join("; ", problems));
            }
            return live.isPresent() ? object.toJson() : JsonNull.NULL;
        }));
    }

    /** The objects that no earlier revision has under the same version of their kind. */
    public static List<ReleaseObject> added(List<ReleaseObject> before, List<ReleaseObject> after) {
        Set<String> known = before.stream().map(ReleaseObject::longName).collect(Collectors.toCollection(TreeSet::new));
        return after.stream()
                .filter(object -> !known.contains(object.longName()))
                .toList();
    }

    private static List<String> problems(Resource live, ObjectKey release) {
        return Stream.of(
                        problem("label", live.labels(), ReleaseObject.MANAGED_BY, "Helm"),
                        problem("annotation", live.annotations(), ReleaseObject.RELEASE_NAME, release.name()),
                        problem("annotation", live.annotations(), ReleaseObject.RELEASE_NAMESPACE, release.namespace()))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<String> problem(String what, JsonObject values, String key, String wanted) {
        String start = what + " validation error: ";
        if (!values.has(key)) {
            return Optional.of(start + "missing key " + quote(key) + ": must be set to " + quote(wanted));
        }
        return values.string(key).equals(wanted)
                ? Optional.empty()
                : Optional.of(start + "key " + quote(key) + " must equal " + quote(wanted) + ": current value is "
                        + quote(values.string(key)));
    }
}
