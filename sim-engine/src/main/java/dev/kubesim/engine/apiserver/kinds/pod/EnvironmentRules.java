package dev.kubesim.engine.apiserver.kinds.pod;

import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.model.Quantity;
import java.util.List;
import java.util.Locale;

/** The rules of environment variables, and of the downward API that they share with volumes. */
final class EnvironmentRules {
    private static final List<String> VARIABLE_PATHS = List.of(
            "metadata.name",
            "metadata.namespace",
            "metadata.uid",
            "spec.nodeName",
            "spec.serviceAccountName",
            "status.hostIP",
            "status.hostIPs",
            "status.podIP",
            "status.podIPs");
    private static final List<String> FILE_PATHS =
            List.of("metadata.annotations", "metadata.labels", "metadata.name", "metadata.namespace", "metadata.uid");
    private static final List<String> OTHER_KNOWN_PATHS =
            List.of("spec.restartPolicy", "spec.schedulerName", "status.phase");
    private static final List<String> RESOURCES = List.of(
            "limits.cpu",
            "limits.ephemeral-storage",
            "limits.memory",
            "requests.cpu",
            "requests.ephemeral-storage",
            "requests.memory");
    private static final List<String> BYTE_DIVISORS =
            List.of("1", "1k", "1M", "1G", "1T", "1P", "1E", "1Ki", "1Mi", "1Gi", "1Ti", "1Pi", "1Ei");
    private static final String ONE_AT_A_TIME = "may not have more than one field specified at a time";

    private EnvironmentRules() {}

    static void variable(Field variable) {
        variable.at("name").require(Format.ENVIRONMENT_VARIABLE);
        Field from = variable.at("valueFrom");
        if (!from.isSet()) {
            return;
        }
        from.at("fieldRef").ifSet(reference -> fieldReference(reference, false));
        from.at("resourceFieldRef").ifSet(reference -> resourceReference(reference, false));
        from.at("configMapKeyRef").ifSet(EnvironmentRules::keyReference);
        from.at("secretKeyRef").ifSet(EnvironmentRules::keyReference);
        if (from.isEmpty()) {
            from.invalid(
                    "", "must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`");
        } else if (!variable.at("value").isEmpty()) {
            from.invalid("", "may not be specified when `value` is not empty");
        } else if (from.size() > 1) {
            from.invalid("", ONE_AT_A_TIME);
        }
    }

    static void source(Field source, Field sources) {
        source.at("prefix").checkUnlessEmpty(Format.ENVIRONMENT_VARIABLE);
        for (String key : List.of("configMapRef", "secretRef")) {
            Field name = source.at(key).at("name");
            if (source.has(key) && name.require()) {
                Format.DNS_SUBDOMAIN.prefixProblems(name.text()).forEach(name::invalid);
            }
        }
        if (source.has("configMapRef") == source.has("secretRef")) {
            sources.invalid(
                    "", source.has("secretRef") ? ONE_AT_A_TIME : "must specify one of: `configMapRef` or `secretRef`");
        }
    }

    static void fieldReference(Field reference, boolean inVolume) {
        Field path = reference.at("fieldPath");
        if (!path.require()) {
            return;
        }
        String text = path.is("spec.host") ? "spec.nodeName" : path.text();
        int bracket = text.endsWith("']") ? text.indexOf("['") : -1;
        if (!reference.at("apiVersion").is("v1")) {
            path.invalid("error converting fieldPath: unsupported pod version: "
                    + reference.at("apiVersion").text());
        } else if (bracket > 0 && bracket + 4 <= text.length()) {
            String key = text.substring(bracket + 2, text.length() - 2);
            switch (text.substring(0, bracket)) {
                case "metadata.labels" -> reference.holding(key).check(Format.QUALIFIED_NAME);
                case "metadata.annotations" ->
                    reference.holding(key.toLowerCase(Locale.ROOT)).check(Format.QUALIFIED_NAME);
                default -> path.invalid("error converting fieldPath: field label does not support subscript: " + text);
            }
        } else if (VARIABLE_PATHS.contains(text) || FILE_PATHS.contains(text) || OTHER_KNOWN_PATHS.contains(text)) {
            path.holding(text).oneOf(inVolume ? FILE_PATHS : VARIABLE_PATHS);
        } else {
            path.invalid("error converting fieldPath: field label not supported: " + text);
        }
    }

    static void resourceReference(Field reference, boolean inVolume) {
        Field resource = reference.at("resource");
        boolean hugePages = resource.text().startsWith("limits.hugepages-")
                || resource.text().startsWith("requests.hugepages-");
        if ((!inVolume || reference.at("containerName").require()) && resource.require() && !hugePages) {
            resource.oneOf(RESOURCES);
        }
        Field divisor = reference.at("divisor");
        if (Quantity.from(divisor.value()).signum() == 0 || !(hugePages || RESOURCES.contains(resource.text()))) {
            return;
        }
        String name = hugePages
                ? "hugepages"
                : resource.text().substring(resource.text().indexOf('.') + 1);
        if (name.equals("cpu") && !divisor.is("1m") && !divisor.is("1")) {
            divisor.invalid(resource.text(), "only divisor's values 1m and 1 are supported with the cpu resource");
        } else if (!name.equals("cpu") && !BYTE_DIVISORS.contains(divisor.text())) {
            divisor.invalid(
                    resource.text(),
                    "only divisor's values " + String.join(", ", BYTE_DIVISORS) + " are supported with the "
                            + name.replace("ephemeral-storage", "local ephemeral storage") + " resource");
        }
    }

    private static void keyReference(Field reference) {
        reference.at("name").check(Format.DNS_SUBDOMAIN);
        reference.at("key").require(Format.CONFIG_KEY);
    }
}
