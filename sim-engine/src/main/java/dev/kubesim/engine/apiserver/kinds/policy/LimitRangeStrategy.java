package dev.kubesim.engine.apiserver.kinds.policy;

import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Defaults;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.apiserver.validation.ResourceNames;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.model.Resource;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** The rules of a LimitRange. */
public final class LimitRangeStrategy extends KindRules {
    private static final List<String> TYPES = List.of("Pod", "Container", "PersistentVolumeClaim");
    private static final List<String> BOUNDS =
            List.of("max", "min", "default", "defaultRequest", "maxLimitRequestRatio");

    public LimitRangeStrategy() {
        super(Format.DNS_SUBDOMAIN);
    }

    @Override
    public JsonObject defaults(JsonObject range) {
        return range.update("spec", spec -> spec.updateEach("limits", LimitRangeStrategy::itemDefaults));
    }

    /** Alone among the kinds, one that has no name is given one. */
    @Override
    public JsonObject prepare(JsonObject range, Write write) {
        return new Resource(range).name().isEmpty()
                ? range.update(
                        "metadata",
                        metadata -> metadata.with(
                                "name",
                                write.kernel().random("limit-range-names").nextUid()))
                : range;
    }

    @Override
    public boolean createsOnUpdate() {
        return true;
    }

    @Override
    protected void check(Field root, Write write) {
        Set<String> types = new TreeSet<>();
        for (Field item : root.at("spec").at("limits").items()) {
            Field type = item.at("type");
            type.check(Format.QUALIFIED_NAME);
            if (Format.QUALIFIED_NAME.accepts(type.text())
                    && !type.text().contains("/")
                    && !TYPES.contains(type.text())) {
                type.invalid("must be a standard limit type or fully qualified");
            }
            type.unique(types);
            Set<String> names = names(item);
            if (type.is("PersistentVolumeClaim")
                    && !item.at("min").has("storage")
                    && !item.at("max").has("storage")) {
                item.pretendChild("limits", JsonNull.NULL)
                        .required("either minimum or maximum storage value is required, but neither was provided");
            }
            names.forEach(name -> consistency(item, name));
        }
    }

    /** A container's default limit is its maximum, and its default request is that limit or else its minimum. */
    private static JsonObject itemDefaults(JsonObject given) {
        JsonObject item = given.mapValues(
                (key, value) -> value instanceof JsonObject amounts ? Defaults.roundedUp(amounts) : value);
        if (!item.string("type").equals("Container")) {
            return item;
        }
        JsonObject limits = item.object("max").withAll(item.object("default"));
        return item.withUnlessEmpty("default", limits)
                .withUnlessEmpty(
                        "defaultRequest", item.object("min").withAll(limits).withAll(item.object("defaultRequest")));
    }

    /** Checks the names of the resources that an item bounds, and returns them. */
    private static Set<String> names(Field item) {
        Set<String> names = new TreeSet<>();
        boolean ofPod = item.at("type").is("Pod");
        for (String bound : BOUNDS) {
            if (ofPod && bound.startsWith("default")) {
                item.at(bound).forbid("may not be specified when `type` is 'Pod'");
                continue;
            }
            for (Field amount : item.at(bound).entries()) {
                names.add(amount.key());
                if (ofPod || item.at("type").is("Container")) {
                    ResourceNames.checkInContainer(amount.holding(amount.key()));
                } else {
                    ResourceNames.check(amount.holding(amount.key()));
                }
            }
        }
        return names;
    }

    private static void consistency(Field item, String name) {
        Field min = item.at("min").entry(name);
        Field max = item.at("max").entry(name);
        Field limit = item.at("default").entry(name);
        Field request = item.at("defaultRequest").entry(name);
        Field ratio = item.at("maxLimitRequestRatio").entry(name);
        ordered(min, "min", max, "max", min);
        if (!item.at("type").is("Pod")) {
            ordered(min, "min", request, "default request", request);
            ordered(request, "default request", max, "max", request);
            ordered(request, "default request", limit, "default limit", request);
            ordered(min, "min", limit, "default", limit.holding(min.value()));
            ordered(limit, "default", max, "max", limit.holding(max.value()));
        }
        if (ratio.isSet() && amount(ratio) < 1) {
            ratio.invalid("ratio " + ratio.text() + " is less than 1");
        }
        if (ratio.isSet() && min.isSet() && max.isSet() && amount(ratio) > amount(max) / amount(min)) {
            ratio.invalid("ratio " + ratio.text() + " is greater than max/min = "
                    + String.format(Locale.ROOT, "%f", amount(max) / amount(min)));
        }
        if (!ResourceNames.allowsOvercommit(name)
                && limit.isSet()
                && request.isSet()
                && amount(limit) != amount(request)) {
            request.invalid("default value " + limit.text() + " must equal to defaultRequest value " + request.text()
                    + " in " + name);
        }
    }

    private static void ordered(Field lower, String lowerName, Field upper, String upperName, Field blamed) {
        if (lower.isSet() && upper.isSet() && amount(lower) > amount(upper)) {
            blamed.invalid(
                    lowerName + " value " + lower.text() + " is greater than " + upperName + " value " + upper.text());
        }
    }

    private static double amount(Field field) {
        return Quantity.from(field.value()).amount().doubleValue();
    }
}
