package dev.kubesim.engine.apiserver.custom;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import dev.kubesim.engine.apiserver.rules.FieldErrors;
import dev.kubesim.engine.apiserver.rules.Strategy;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.Metadata;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.GoStrings;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The rules of CustomResourceDefinitions themselves. */
public final class DefinitionRules implements Strategy {
    private static final String APPROVAL = "api-approved.kubernetes.io";

    @Override
    public boolean hasGeneration() {
        return true;
    }

    @Override
    public JsonObject defaults(JsonObject object) {
        return object.update(
                "spec",
                spec -> spec.withDefault("conversion", JsonObject.of("strategy", "None"))
                        .update(
                                "names",
                                names -> names.string("kind").isEmpty()
                                        ? names
                                        : names.withDefault("singular", Ascii.toLowerCase(names.string("kind")))
                                                .withDefault("listKind", names.string("kind") + "List")));
    }

    @Override
    public JsonObject prepare(JsonObject object, Write write) {
        if (!write.subresource().isEmpty()) {
            return object;
        }
        return object.with(
                "status",
                DefinitionStatus.of(
                        new Definition(object),
                        write.store().list(Definition.KIND),
                        write.store().now()));
    }

    @Override
    public void validate(JsonObject object, Write write, FieldErrors errors) {
        Definition definition = new Definition(object);
        Field root = Field.root(object, errors);
        Field spec = root.at("spec");
        Metadata.validate(root, write, Format.DNS_SUBDOMAIN);
        JsonObject old = write.old();
        if (old != null && old.get("spec").equals(spec.value())) {
            return;
        }
        if (!definition.name().equals(spec.at("names").at("plural").text() + "." + definition.group())) {
            root.at("metadata").at("name").invalid("must be spec.names.plural+\".\"+spec.group");
        }
        group(spec.at("group"), root.at("metadata").at("annotations").entry(APPROVAL));
        spec.at("scope").requireOneOf("Cluster", "Namespaced");
        if (spec.at("preserveUnknownFields").isTrue()) {
            spec.at("preserveUnknownFields")
                    .invalid(
                            "cannot set to true, set x-kubernetes-preserve-unknown-fields to true in spec.versions[*].schema instead");
        }
        names(spec.at("names"));
        VersionRules.check(spec, errors);
        storedVersions(root.at("status").at("storedVersions"), definition);
        conversion(spec.at("conversion"), write);
        if (errors.isEmpty()) {
            Set<String> known = StringFormats.unrecognizedIn(old == null ? JsonObject.EMPTY : old);
            StringFormats.unrecognizedIn(object).stream()
                    .filter(format -> !known.contains(format))
                    .forEach(format -> write.warnings().accept("unrecognized format " + GoStrings.quote(format)));
        }
        if (old != null) {
            spec.at("scope").immutable(old.object("spec").get("scope"));
            spec.at("names").at("kind").immutable(old.at("spec", "names").get("kind"));
        }
    }

    private static void group(Field group, Field approval) {
        if (!group.require()) {
            return;
        } else if (!Format.DNS_SUBDOMAIN.accepts(group.text())) {
            group.check(Format.DNS_SUBDOMAIN);
        } else if (!group.text().contains(".")) {
            group.invalid("should be a domain with at least one dot");
        }
        String suffixed = "." + group.text();
        if (suffixed.endsWith(".k8s.io") || suffixed.endsWith(".kubernetes.io")) {
            approval.require("protected groups must have approval annotation \"" + APPROVAL
                    + "\", see https://github.com/kubernetes/enhancements/pull/1111");
        }
    }

    private static void names(Field names) {
        Stream.of("plural", "singular").forEach(key -> names.at(key).require(Format.DNS_1035_LABEL));
        for (Field kind : List.of(names.at("kind"), names.at("listKind"))) {
            List<String> problems = Format.DNS_1035_LABEL.problems(Ascii.toLowerCase(kind.text()));
            if (kind.require() && !problems.isEmpty()) {
                kind.invalid("may have mixed case, but should otherwise match: " + String.join(",", problems));
            }
        }
        if (!names.at("kind").isEmpty()
                && names.at("kind").is(names.at("listKind").text())) {
            names.at("listKind").invalid("kind and listKind may not be the same");
        }
        Stream.of("shortNames", "categories")
                .forEach(key -> names.at(key).items().forEach(name -> name.check(Format.DNS_1035_LABEL)));
    }

    private static void storedVersions(Field stored, Definition definition) {
        if (stored.isEmpty()) {
            stored.invalid(JsonNull.NULL, "must have at least one stored version");
        }
        List<String> declared = Lists.transform(definition.versions(), version -> version.string("name"));
        for (Field version : stored.items()) {
            if (!declared.contains(version.text())) {
                version.invalid("missing from spec.versions; " + version.text()
                        + " was previously a storage version, and must remain in"
                        + " spec.versions until a storage migration ensures no data remains persisted in "
                        + version.text()
                        + " and removes " + version.text() + " from status.storedVersions");
            }
        }
    }

    private static void conversion(Field conversion, Write write) {
        conversion.at("strategy").requireOneOf("None", "Webhook");
        if (conversion.at("strategy").is("Webhook")) {
            conversion
                    .at("webhook")
                    .at("clientConfig")
                    .shownAs("spec.conversion.webhookClientConfig")
                    .requireSet("required when strategy is set to Webhook");
            write.warnings()
                    .accept(
                            "KubeSim does not model conversion webhooks: every version of this resource is served with the same fields");
        }
    }
}
