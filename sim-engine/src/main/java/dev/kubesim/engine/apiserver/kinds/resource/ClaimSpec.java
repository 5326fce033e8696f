package dev.kubesim.engine.apiserver.kinds.resource;

import static dev.kubesim.engine.apiserver.kinds.resource.DeviceNames.MAX_ITEMS;

import com.google.common.base.Splitter;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Defaults;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.kernel.FeatureGate;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.cel.CelProgram;
import dev.kubesim.engine.model.cel.DeviceSelectors;
import dev.kubesim.engine.text.BadInputException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The spec of a ResourceClaim, which a template holds too. */
final class ClaimSpec {
    static final String ADMIN_LABEL = "resource.kubernetes.io/admin-access";

    private static final int MAX_SUBREQUESTS = 8;
    private static final int MAX_TOLERATIONS = 16;
    private static final int MAX_TEXT_BYTES = 10 * 1024;
    private static final String EXACTLY_ONE = "exactly one of `exactly` or `firstAvailable` is required";

    private ClaimSpec() {}

    static JsonObject defaults(JsonObject spec) {
        return updateAlternatives(spec, wanted -> {
            JsonObject withMode = Defaults.text(wanted, "allocationMode", "ExactCount")
                    .updateEach("tolerations", toleration -> Defaults.text(toleration, "operator", "Equal"));
            return withMode.string("allocationMode").equals("ExactCount")
                    ? Defaults.number(withMode, "count", 1)
                    : withMode;
        });
    }

    static JsonObject withoutGatedFields(JsonObject spec, Gates gates) {
        JsonObject kept = spec.updateIfPresent(
                "devices",
                devices -> devices.updateEach(
                                "requests",
                                request -> gates.drop(request, FeatureGate.DRA_PRIORITIZED_LIST, "firstAvailable"))
                        .updateEach(
                                "constraints",
                                constraint -> gates.drop(
                                        constraint, FeatureGate.DRA_CONSUMABLE_CAPACITY, "distinctAttribute")));
        return updateAlternatives(
                kept,
                wanted -> gates.drop(
                        gates.drop(wanted, FeatureGate.DRA_ADMIN_ACCESS, "adminAccess"),
                        FeatureGate.DRA_CONSUMABLE_CAPACITY,
                        "capacity"));
    }

    private static JsonObject updateAlternatives(JsonObject spec, UnaryOperator<JsonObject> change) {
        return spec.updateIfPresent(
                "devices",
                devices -> devices.updateEach(
                        "requests",
                        request -> request.updateIfPresent("exactly", change).updateEach("firstAvailable", change)));
    }

    /** Only a namespace that says so may reach devices that others hold. */
    static void checkAdminAccess(Field requests, Write write, Predicate<Field> wantsIt) {
        boolean allowed = write.store()
                .find(Kinds.NAMESPACE, ObjectKey.clusterScoped(write.key().namespace()))
                .filter(namespace -> namespace.labels().string(ADMIN_LABEL).equals("true"))
                .isPresent();
        requests.items().stream()
                .filter(wantsIt)
                .findFirst()
                .filter(request -> !allowed)
                .ifPresent(request -> request.at("adminAccess")
                        .forbidden("admin access to devices requires the `" + ADMIN_LABEL
                                + ": true` label on the containing namespace"));
    }

    static void check(Field spec, Write write) {
        Field devices = spec.at("devices");
        if (write.old() == null) {
            checkAdminAccess(
                    devices.at("requests").shownAs("spec.devices.requests"),
                    write,
                    request -> request.at("exactly").at("adminAccess").isTrue());
        }
        Set<String> names = requestNames(spec.object());
        DeviceNames.set(devices.at("requests"), MAX_ITEMS, "name", request -> request(request, write));
        DeviceNames.list(devices.at("constraints"), MAX_ITEMS, constraint -> constraint(constraint, names, write));
        DeviceNames.list(devices.at("config"), MAX_ITEMS, config -> {
            references(config.at("requests"), names);
            configuration(config);
        });
    }

    /** As "request" and "request/subrequest". */
    static Set<String> requestNames(JsonObject spec) {
        Set<String> names = new LinkedHashSet<>();
        for (JsonObject request : spec.object("devices").objects("requests")) {
            names.add(request.string("name"));
            request.objects("firstAvailable")
                    .forEach(option -> names.add(request.string("name") + "/" + option.string("name")));
        }
        return names;
    }

    private static void request(Field request, Write write) {
        request.at("name").check(Format.DNS_LABEL);
        Field options = request.at("firstAvailable");
        if (options.isEmpty() && !request.has("exactly")) {
            request.required(EXACTLY_ONE);
        } else if (options.isEmpty()) {
            alternative(request.at("exactly"), write);
        } else if (request.has("exactly")) {
            request.invalid(null, EXACTLY_ONE + ", but multiple fields are set");
        } else {
            DeviceNames.set(options, MAX_SUBREQUESTS, "name", option -> {
                option.at("name").check(Format.DNS_LABEL);
                alternative(option, write);
            });
        }
    }

    private static void alternative(Field wanted, Write write) {
        wanted.at("deviceClassName").require(Format.DNS_SUBDOMAIN);
        selectors(wanted.at("selectors"), write);
        Field count = wanted.at("count");
        switch (wanted.at("allocationMode").text()) {
            case "All" -> count.between(0, 0, "must not be specified when allocationMode is 'All'");
            case "ExactCount" -> count.atLeast(1, "must be greater than zero");
            default -> wanted.at("allocationMode").unsupported(List.of("All", "ExactCount"));
        }
        DeviceNames.list(wanted.at("tolerations"), MAX_TOLERATIONS, ClaimSpec::toleration);
    }

    private static void toleration(Field toleration) {
        toleration.at("key").checkUnlessEmpty(Format.QUALIFIED_NAME);
        Field value = toleration.at("value");
        toleration.at("operator").requireOneOf("Equal", "Exists");
        if (toleration.at("operator").is("Equal")) {
            value.check(Format.LABEL_VALUE);
        } else if (toleration.at("operator").is("Exists") && !value.isEmpty()) {
            value.invalid("must be empty for operator `Exists`");
        }
        toleration.at("effect").oneOfIfSet("NoExecute", "NoSchedule");
    }

    static void selectors(Field selectors, Write write) {
        DeviceNames.list(selectors, MAX_ITEMS, selector -> {
            if (selector.at("cel").requireSet("")) {
                expression(selector.at("cel").at("expression"), write);
            }
        });
    }

    private static void expression(Field expression, Write write) {
        if (Format.byteLength(expression.text()) > MAX_TEXT_BYTES) {
            expression.tooLong(MAX_TEXT_BYTES);
            return;
        }
        try {
            CelProgram program = DeviceSelectors.compile(
                    expression.text(), Gates.isOn(write, FeatureGate.DRA_CONSUMABLE_CAPACITY), expression.work());
            if (!program.mayReturn("bool")) {
                expression.invalid("must evaluate to bool or the unknown type, not " + program.resultType());
            }
        } catch (BadInputException e) {
            expression.invalid("compilation failed: " + e.getMessage());
        }
    }

    private static void constraint(Field constraint, Set<String> names, Write write) {
        references(constraint.at("requests"), names);
        if (constraint.has("matchAttribute") || constraint.has("distinctAttribute")) {
            DeviceNames.fullyQualified(
                    constraint.at(constraint.has("matchAttribute") ? "matchAttribute" : "distinctAttribute"));
        } else if (Gates.isOn(write, FeatureGate.DRA_CONSUMABLE_CAPACITY)) {
            constraint.required(
                    "exactly one of \"matchAttribute\" or \"distinctAttribute\" is required, but multiple fields are set");
        } else {
            constraint.at("matchAttribute").required();
        }
    }

    static void references(Field requests, Set<String> names) {
        DeviceNames.set(requests, MAX_ITEMS, "", request -> reference(request, names));
    }

    static void reference(Field request, Set<String> names) {
        List<String> parts = Splitter.on('/').splitToList(request.text());
        if (parts.size() <= 2) {
            parts.forEach(part -> request.holding(part).check(Format.DNS_LABEL));
        }
        if (!names.contains(request.text())) {
            request.invalid(
                    "must be the name of a request in the claim or the name of a request and a subrequest separated by '/'");
        }
    }

    static void configuration(Field config) {
        if (config.at("opaque").requireSet("")) {
            DeviceNames.driver(config.at("opaque").at("driver"));
            Field parameters = config.at("opaque").at("parameters");
            if (parameters.requireSet("")) {
                rawObject(parameters);
            }
        }
    }

    static void rawObject(Field raw) {
        if (Format.byteLength(raw.value().toString()) > MAX_TEXT_BYTES) {
            raw.tooLong(MAX_TEXT_BYTES);
        } else if (!(raw.value() instanceof JsonObject)) {
            raw.invalid("<value omitted>", "must be a valid JSON object");
        }
    }
}
