package dev.kubesim.engine.kubectl.describe;

import com.google.common.base.Splitter;
import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.model.Container;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Quantity;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A container's variables and where they come from. */
final class EnvironmentSection {
    private static final Pattern SUBSCRIPT = Pattern.compile("metadata\\.(labels|annotations)\\['(.*)']");

    private EnvironmentSection() {}

    static void write(Container container, JsonObject podMetadata, Description out) {
        if (container.json().has("envFrom")) {
            Description sources = out.section("Environment Variables from");
            container.json().objects("envFrom").forEach(source -> source(source, sources));
        }
        Description variables = out.line(container.json().has("env") ? "Environment:" : "Environment:\t" + Cells.NONE)
                .nested();
        for (JsonObject variable : container.json().objects("env")) {
            List<String> lines = Splitter.on('\n').splitToList(value(variable, container, podMetadata));
            variables.list(variable.string("name"), lines);
        }
    }

    private static void source(JsonObject source, Description out) {
        JsonObject reference = source.object(source.has("configMapRef") ? "configMapRef" : "secretRef");
        String prefix = source.has("prefix") ? " with prefix '" + source.string("prefix") + "'" : "";
        out.row(
                reference.get("name"),
                (source.has("configMapRef") ? "ConfigMap" : "Secret") + prefix,
                "Optional: " + reference.bool("optional"));
    }

    private static String value(JsonObject variable, Container container, JsonObject podMetadata) {
        JsonObject from = variable.object("valueFrom");
        if (from.has("fieldRef")) {
            String path = from.object("fieldRef").string("fieldPath");
            return metadataField(path, podMetadata) + " ("
                    + from.object("fieldRef").string("apiVersion") + ":" + path + ")";
        } else if (from.has("resourceFieldRef")) {
            return resource(from.object("resourceFieldRef"), container);
        } else if (from.has("secretKeyRef")) {
            return key(from.object("secretKeyRef"), "in secret");
        } else if (from.has("configMapKeyRef")) {
            return key(from.object("configMapKeyRef"), "of config map");
        }
        return variable.string("value");
    }

    private static String metadataField(String path, JsonObject metadata) {
        Matcher subscript = SUBSCRIPT.matcher(path);
        if (subscript.matches()) {
            return metadata.object(subscript.group(1)).string(subscript.group(2));
        }
        return path.startsWith("metadata.") ? metadata.string(path.substring("metadata.".length())) : "";
    }

    private static String resource(JsonObject reference, Container container) {
        String resource = reference.string("resource");
        Json amount = (resource.startsWith("limits.") ? container.limits() : container.requests())
                .get(resource.substring(resource.indexOf('.') + 1));
        Quantity divisor = Quantity.from(reference.get("divisor"));
        BigDecimal value = Quantity.from(amount)
                .amount()
                .divide(divisor.signum() == 0 ? BigDecimal.ONE : divisor.amount(), 0, RoundingMode.CEILING);
        boolean unlimited = value.signum() == 0 && (resource.equals("limits.cpu") || resource.equals("limits.memory"));
        return (unlimited ? "node allocatable" : value.toPlainString()) + " (" + resource + ")";
    }

    private static String key(JsonObject reference, String holder) {
        return "<set to the key '" + reference.string("key") + "' " + holder + " '" + reference.string("name")
                + "'>\tOptional: " + reference.bool("optional");
    }
}
