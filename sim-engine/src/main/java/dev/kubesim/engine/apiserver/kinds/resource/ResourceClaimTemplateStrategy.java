package dev.kubesim.engine.apiserver.kinds.resource;

import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.apiserver.validation.Metadata;
import dev.kubesim.engine.apiserver.validation.Shown;
import dev.kubesim.engine.model.JsonObject;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** The rules of ResourceClaimTemplates. */
public final class ResourceClaimTemplateStrategy extends KindRules {
    public ResourceClaimTemplateStrategy() {
        super(Format.DNS_SUBDOMAIN);
    }

    @Override
    public JsonObject defaults(JsonObject object) {
        return object.updateIfPresent("spec", template -> template.updateIfPresent("spec", ClaimSpec::defaults));
    }

    @Override
    public JsonObject prepare(JsonObject object, Write write) {
        Gates gates = new Gates(write);
        return gates.finish(object.updateIfPresent(
                "spec",
                template -> template.updateIfPresent("spec", spec -> ClaimSpec.withoutGatedFields(spec, gates))));
    }

    @Override
    protected void check(Field root, Write write) {
        Metadata.onlyLabelsAndAnnotations(root.at("spec").at("metadata"));
        ClaimSpec.check(root.at("spec").at("spec"), write);
    }

    @Override
    protected void checkUpdate(Field root, JsonObject old, Write write) {
        Field template = root.at("spec");
        if (!template.value().equals(old.get("spec"))) {
            // Go embeds the metadata, so its fields stand beside the spec.
            StringJoiner fields = new StringJoiner(",", "{", "}");
            Stream.of("name", "generateName", "namespace", "labels", "annotations")
                    .map(template.at("metadata")::at)
                    .filter(Field::isSet)
                    .forEach(field -> fields.add("\"" + field.key() + "\":" + field.value()));
            fields.add("\"Spec\":" + Shown.internal(template.at("spec").object(), "resource.v1.ResourceClaimSpec"));
            template.invalidAs(fields.toString(), "field is immutable");
        }
    }
}
