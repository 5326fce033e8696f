package dev.kubesim.engine.apiserver.admission.podsecurity;

import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.model.JsonObject;
import java.util.List;
import java.util.regex.Pattern;

/** A level of the Pod Security Standards, as of some version of Kubernetes. */
public record Standard(String level, String version) {
    private static final String PREFIX = "pod-security.kubernetes.io/";
    private static final List<String> LEVELS = List.of("privileged", "baseline", "restricted");
    private static final Pattern VERSION = Pattern.compile("latest|v1\\.(0|[1-9][0-9]{0,8})");

    public static Standard enforced(JsonObject namespaceLabels) {
        return new Standard(
                namespaceLabels.string(PREFIX + "enforce", "privileged"),
                namespaceLabels.string(PREFIX + "enforce-version", "latest"));
    }

    /** With no label of its own, it is the one that is enforced: so a Deployment hears why its Pods will be refused. */
    public static Standard warned(JsonObject namespaceLabels) {
        Standard fallback = namespaceLabels.has(PREFIX + "warn")
                ? new Standard(namespaceLabels.string(PREFIX + "warn"), "latest")
                : enforced(namespaceLabels);
        return new Standard(fallback.level, namespaceLabels.string(PREFIX + "warn-version", fallback.version));
    }

    public static void checkLabels(Field labels) {
        for (String mode : List.of("enforce", "audit", "warn")) {
            Field level = labels.entry(PREFIX + mode);
            if (level.isSet() && !LEVELS.contains(level.text())) {
                level.invalid("must be one of " + String.join(", ", LEVELS));
            }
            Field version = labels.entry(PREFIX + mode + "-version");
            if (version.isSet() && !VERSION.matcher(version.text()).matches()) {
                version.invalid("must be \"latest\" or \"v1.x\"");
            }
        }
    }

    /** Whether Pods that met the earlier standard might miss this one. */
    public boolean isNewBeside(Standard earlier) {
        return !version.equals(earlier.version) || LEVELS.indexOf(level) > LEVELS.indexOf(earlier.level);
    }

    /** For a Pod or a template. */
    public List<Violation> check(JsonObject pod) {
        if (level.equals("privileged")) {
            return List.of();
        }
        int minor = version.startsWith("v1.") ? Integer.parseInt(version.substring(3)) : Integer.MAX_VALUE;
        Inspection inspection = new Inspection(pod, minor, level.equals("restricted"));
        new BaselineChecks(inspection).run();
        if (inspection.isRestricted()) {
            new RestrictedChecks(inspection).run();
        }
        return inspection.violations();
    }

    @Override
    public String toString() {
        return level + ":" + version;
    }
}
