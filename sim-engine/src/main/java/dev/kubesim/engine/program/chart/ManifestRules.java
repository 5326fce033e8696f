package dev.kubesim.engine.program.chart;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.program.sprig.PathFunctions;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Lint's rules for what one file holds. What is not YAML is refused with a {@link BadInputException}. */
final class ManifestRules {
    private static final StructType HEAD = new StructType(
            "rules.k8sYamlStruct",
            ImmutableMap.of(
                    "apiVersion",
                    "string",
                    "Kind",
                    "string",
                    "Metadata",
                    new StructType("rules.k8sYamlMetadata", ImmutableMap.of("Name", "string", "Namespace", "string"))));
    private static final List<String> WITH_SELECTOR = List.of("Deployment", "ReplicaSet", "DaemonSet", "StatefulSet");

    private final String path;
    private final List<LintMessage> messages;
    private final Work work;

    ManifestRules(String path, List<LintMessage> messages, Work work) {
        this.path = path;
        this.messages = messages;
        this.work = work;
    }

    void checkTemplate(String rendered, ChartCapabilities capabilities) {
        String extension = PathFunctions.extension(path);
        refuseIf(
                !List.of(".yaml", ".yml", ".tpl", ".txt").contains(extension),
                "file extension '" + extension + "' not valid. Valid extensions are .yaml, .yml, .tpl, or .txt");
        if (!List.of(".yaml", ".yml").contains(Ascii.toLowerCase(extension)) || rendered.isBlank()) {
            return;
        }
        rendered.lines()
                .filter(line -> !line.isBlank())
                .findFirst()
                .filter(line -> line.startsWith(" ") || line.startsWith("\t"))
                .ifPresent(line -> warn("document starts with an illegal indent: " + GoStrings.quote(line)
                        + ", which may cause parsing problems"));
        boolean hasSelector = rendered.contains("matchLabels") || rendered.contains("matchExpressions");
        // Helm looks for the items of a List in a file's first document only.
        List<JsonObject> objects = new ArrayList<>();
        forEachObject(rendered, (head, object) -> {
            if (objects.isEmpty()) {
                objects.add(object);
            }
            String kind = head.string("Kind");
            String name = head.object("Metadata").string("Name");
            checkName(kind, name);
            ClientLibrary.deprecation(head.string("apiVersion"), kind, capabilities)
                    .ifPresent(this::warn);
            refuseIf(
                    WITH_SELECTOR.contains(kind) && !hasSelector,
                    "a " + kind + " must contain matchLabels or matchExpressions, and " + GoStrings.quote(name)
                            + " does not");
            refuseIf(
                    kind.equals("List")
                            && objects.get(0).objects("items").stream()
                                    .anyMatch(item ->
                                            item.at("metadata", "annotations").has("helm.sh/resource-policy")),
                    "annotation 'helm.sh/resource-policy' within List objects are ignored");
        });
    }

    void checkDefinitions(String text) {
        forEachObject(text, (head, object) -> {
            refuseIf(
                    !head.string("apiVersion").startsWith("apiextensions.k8s.io"),
                    "apiVersion is not in 'apiextensions.k8s.io'");
            refuseIf(
                    !head.string("Kind").equals("CustomResourceDefinition"),
                    "object kind is not 'CustomResourceDefinition'");
        });
    }

    private void forEachObject(String text, BiConsumer<JsonObject, JsonObject> check) {
        for (String document : YamlText.split(text)) {
            Json object = StructType.parseYaml(document, work);
            if (!object.isNull()) {
                check.accept(HEAD.read(object, false), object.asObject());
            }
        }
    }

    private void checkName(String kind, String name) {
        Format format = switch (Ascii.toLowerCase(kind)) {
            case "service" -> Format.DNS_1035_LABEL;
            case "namespace" -> Format.DNS_LABEL;
            case "certificatesigningrequest" -> Format.ANY;
            case "role", "clusterrole", "rolebinding", "clusterrolebinding" -> Format.PATH_SEGMENT;
            default -> Format.DNS_SUBDOMAIN;
        };
        String quoted = GoStrings.quote(name);
        List<String> faults = format.problems(name).stream()
                .map(fault -> "metadata.name: Invalid value: " + quoted + ": " + fault)
                .toList();
        if (!faults.isEmpty()) {
            warn("object name does not conform to Kubernetes naming requirements: " + quoted + ": "
                    + (faults.size() == 1 ? faults.get(0) : faults));
        }
    }

    private void warn(String text) {
        work.charge(20_000);
        messages.add(LintMessage.warning(path, text));
    }

    private void refuseIf(boolean isFaulty, String text) {
        if (isFaulty) {
            work.charge(20_000);
            messages.add(LintMessage.error(path, text));
        }
    }
}
