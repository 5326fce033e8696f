package dev.kubesim.engine.apiserver.validation;

import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.GoStrings;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The rules of {@code metadata}, and of the standard conditions, which all kinds share. */
public final class Metadata {
    private static final int MAX_ANNOTATION_BYTES = 256 * 1024;
    private static final Pattern REASON = Pattern.compile("[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?");
    private static final List<String> STANDARD_FINALIZERS = List.of("kubernetes", "orphan", "foregroundDeletion");

    private static final String[] IMMUTABLE = {
        "name", "namespace", "uid", "creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds"
    };

    /** The API groups in which any other finalizer must have a domain. */
    private static final ImmutableSet<String> STRICT_GROUPS = ImmutableSet.of(
            "",
            "apps",
            "autoscaling",
            "batch",
            "certificates.k8s.io",
            "coordination.k8s.io",
            "discovery.k8s.io",
            "networking.k8s.io",
            "rbac.authorization.k8s.io",
            "resource.k8s.io",
            "scheduling.k8s.io",
            "storage.k8s.io");

    private Metadata() {}

    /** Checks the metadata of the object being written. On an update, only the parts that changed are read. */
    public static void validate(Field root, Write write, Format nameFormat) {
        Field metadata = root.at("metadata");
        JsonObject old = write.old() == null ? null : write.old().object("metadata");
        if (old == null) {
            names(metadata, write.kind().isNamespaced(), nameFormat);
        }
        ifChanged(metadata.at("labels"), old, Metadata::labels);
        ifChanged(metadata.at("annotations"), old, Metadata::annotations);
        ifChanged(metadata.at("ownerReferences"), old, Metadata::owners);
        ifChanged(metadata.at("finalizers"), old, Metadata::finalizers);
        if (STRICT_GROUPS.contains(write.kind().group())) {
            ifChanged(
                    metadata.at("finalizers"),
                    old,
                    finalizers -> finalizers.items().forEach(Metadata::qualifiedFinalizer));
        }
        if (old != null) {
            update(metadata, old);
        }
    }

    /** The labels and annotations of a template. Messages leave out the word "metadata". */
    public static void template(Field template) {
        Field metadata = template.holding(template.object().object("metadata"));
        labels(metadata.at("labels"));
        annotations(metadata.at("annotations"));
    }

    public static void labels(Field labels) {
        labels.object().forEach((key, value) -> {
            labels.holding(key).check(Format.QUALIFIED_NAME);
            labels.holding(value).check(Format.LABEL_VALUE);
        });
    }

    public static void annotations(Field annotations) {
        long size = 0;
        JsonObject entries = annotations.object();
        for (String key : entries.keys()) {
            Format.QUALIFIED_NAME
                    .problems(key.toLowerCase(Locale.ROOT))
                    .forEach(problem -> annotations.invalid(key, problem));
            size += key.length() + Format.byteLength(entries.string(key));
        }
        if (size > MAX_ANNOTATION_BYTES) {
            annotations.tooLong(MAX_ANNOTATION_BYTES);
        }
    }

    /** A list of {@code metav1.Condition}. */
    public static void conditions(Field conditions) {
        Set<String> types = new TreeSet<>();
        for (Field condition : conditions.items()) {
            condition.at("type").unique(types);
            condition.at("type").check(Format.QUALIFIED_NAME);
            condition.at("status").oneOf(List.of("False", "True", "Unknown"));
            condition.at("observedGeneration").atLeast(0, "must be greater than or equal to zero");
            condition.at("lastTransitionTime").require();
            Field reason = condition.at("reason");
            if (reason.require() && !REASON.matcher(reason.text()).matches()) {
                reason.invalid(Format.rule(
                        "a condition reason must start with alphabetic character, optionally followed by a string of"
                                + " alphanumeric characters or '_,:', and must end with an alphanumeric character or '_'",
                        REASON.pattern(),
                        "my_name",
                        "MY_NAME",
                        "MyName",
                        "ReasonA,ReasonB",
                        "ReasonA:ReasonB"));
            }
            reason.atMostBytes(1024);
            condition.at("message").atMostBytes(32 * 1024);
        }
    }

    public static void qualifiedFinalizer(Field finalizer) {
        if (!finalizer.text().contains("/") && !STANDARD_FINALIZERS.contains(finalizer.text())) {
            finalizer.invalid("name is neither a standard finalizer name nor is it fully qualified");
        }
    }

    private static void ifChanged(Field field, @Nullable JsonObject old, Consumer<Field> check) {
        if (field.isSet() && (old == null || !field.value().equals(old.get(field.key())))) {
            check.accept(field);
        }
    }

    private static void names(Field metadata, boolean namespaced, Format format) {
        Field prefix = metadata.at("generateName");
        if (!prefix.isEmpty()) {
            format.prefixProblems(prefix.text()).forEach(prefix::invalid);
        }
        if (metadata.at("name").require("name or generateName is required")) {
            metadata.at("name").check(format);
        }
        if (namespaced) {
            metadata.at("namespace").require(Format.DNS_LABEL);
        }
        metadata.at("generation").nonNegative();
    }

    private static void owners(Field owners) {
        String controller = "";
        for (Field item : owners.items()) {
            Field owner = owners.holding(item.value());
            String apiVersion = owner.at("apiVersion").text();
            if (apiVersion.isEmpty()
                    || apiVersion.endsWith("/")
                    || apiVersion.indexOf('/') != apiVersion.lastIndexOf('/')) {
                owner.at("apiVersion").invalid("version must not be empty");
            }
            for (String key : List.of("kind", "name", "uid")) {
                if (owner.at(key).isEmpty()) {
                    owner.at(key).invalid("must not be empty");
                }
            }
            if (apiVersion.equals("v1") && owner.at("kind").is("Event")) {
                owner.invalidAs(
                        Shown.shared(owner.value(), "OwnerReference"),
                        "/v1, Kind=Event is disallowed from being an owner");
            }
            if (owner.at("controller").isTrue()) {
                String name = owner.at("kind").text() + "/" + owner.at("name").text();
                if (controller.isEmpty()) {
                    controller = name;
                } else {
                    owners.invalidAs(
                            Shown.shared(owners.value(), "OwnerReference"),
                            "Only one reference can have Controller set to true. Found \"true\" in references for "
                                    + controller + " and " + name);
                }
            }
        }
    }

    private static void finalizers(Field finalizers) {
        List<String> names = finalizers.texts();
        names.forEach(name -> finalizers.holding(name).check(Format.QUALIFIED_NAME));
        if (names.contains("orphan") && names.contains("foregroundDeletion")) {
            finalizers.invalid("finalizer orphan and foregroundDeletion cannot be both set");
        }
    }

    private static void update(Field metadata, JsonObject old) {
        if (old.has("deletionTimestamp")) {
            Set<String> added = new TreeSet<>(metadata.at("finalizers").texts());
            old.strings("finalizers").forEach(added::remove);
            if (!added.isEmpty()) {
                metadata.at("finalizers")
                        .forbidden(
                                "no new finalizers can be added if the object is being deleted, found new finalizers []string{"
                                        + added.stream().map(GoStrings::quote).collect(Collectors.joining(", ")) + "}");
            }
        }
        for (String key : IMMUTABLE) {
            metadata.at(key).immutable(old.get(key));
        }
    }

    /** The metadata of a template for claims. */
    public static void onlyLabelsAndAnnotations(Field metadata) {
        annotations(metadata.at("annotations"));
        labels(metadata.at("labels"));
        metadata.object()
                .without("annotations")
                .without("labels")
                .keys()
                .forEach(key -> metadata.at(key).forbid("cannot be set"));
    }
}
