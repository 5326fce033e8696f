package dev.kubesim.engine.apiserver.kinds.pod;

import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.ResourceNames;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.PodResources;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The rules of requests and limits, for a container and for a whole Pod. */
public final class ResourceRules {
    private ResourceRules() {}

    static boolean isAllowedAtPodLevel(String name) {
        return name.equals("cpu") || name.equals("memory") || name.startsWith(ResourceNames.HUGE_PAGES);
    }

    /** What the containers ask for together, whatever the Pod says of itself. */
    static SortedMap<String, Quantity> containerRequests(JsonObject spec) {
        return PodResources.requests(
                new Pod(JsonObject.of("spec", spec.without("resources").without("overhead"))));
    }

    static void container(Field resources, Set<String> podClaims) {
        requirements(resources, ResourceNames::checkInContainer);
        claims(resources.at("claims"), podClaims);
    }

    /** Overhead is checked as if it were a container's limits. */
    public static void overhead(Field overhead) {
        requirements(overhead.holding(JsonObject.of("limits", overhead.object())), ResourceNames::checkInContainer);
    }

    static void podLevel(Field spec, Set<String> podClaims) {
        Field resources = spec.at("resources");
        if (!resources.isSet()) {
            return;
        }
        if (spec.at("os").at("name").is("windows")) {
            resources.forbidden("may not be set for a windows pod");
            return;
        }
        resources.at("claims").forbid("claims may not be set for Resources at pod-level");
        requirements(resources, name -> {
            int errorsBefore = name.errorCount();
            ResourceNames.check(name);
            if (name.errorCount() == errorsBefore && !isAllowedAtPodLevel(name.text())) {
                name.unsupported(List.of("cpu", "hugepages-", "memory"));
            }
        });
        claims(resources.at("claims"), podClaims);
        coversContainers(resources, spec);
    }

    private static void coversContainers(Field resources, Field spec) {
        containerRequests(spec.object()).forEach((name, total) -> {
            Field request = resources.at("requests").entry(name);
            if (request.isSet() && total.compareTo(Quantity.from(request.value())) > 0) {
                request.invalid("must be greater than or equal to aggregate container requests of " + total);
            }
        });
        for (Field container : resources
                .pretendChild("containers", spec.at("containers").value())
                .items()) {
            container.object().at("resources", "limits").forEach((name, limit) -> {
                Json podLimit = resources.at("limits").entry(name).value();
                if (!podLimit.isNull() && Quantity.from(limit).compareTo(Quantity.from(podLimit)) > 0) {
                    container
                            .entry(name)
                            .at("limits")
                            .invalid(limit, "must be less than or equal to pod limits of " + podLimit.asText());
                }
            });
        }
    }

    private static void requirements(Field resources, Consumer<Field> checkName) {
        Field limits = resources.at("limits");
        Field requests = resources.at("requests");
        if (limits.isEmpty() && requests.isEmpty()) {
            return;
        }
        for (Field limit : limits.entries()) {
            entry(limit, checkName);
        }
        for (Field request : requests.entries()) {
            entry(request, checkName);
            withinLimit(request, requests, limits);
        }
        List<String> names = Stream.concat(limits.object().keys().stream(), requests.object().keys().stream())
                .toList();
        if (!names.contains("cpu")
                && !names.contains("memory")
                && names.stream().anyMatch(name -> name.startsWith(ResourceNames.HUGE_PAGES))) {
            resources.forbidden("HugePages require cpu or memory");
        }
    }

    private static void entry(Field amount, Consumer<Field> checkName) {
        checkName.accept(amount.holding(amount.key()));
        ResourceNames.checkAmount(amount);
        if (amount.key().startsWith(ResourceNames.HUGE_PAGES) && !isWholePages(amount)) {
            amount.invalid(amount.text() + " is not positive integer multiple of " + amount.key());
        }
    }

    private static boolean isWholePages(Field amount) {
        try {
            Quantity page = Quantity.parse(amount.key().substring(ResourceNames.HUGE_PAGES.length()));
            return page.signum() > 0
                    && page.millis() % 1000 == 0
                    && Quantity.from(amount.value()).value() % page.value() == 0;
        } catch (BadInputException notASize) {
            return false;
        }
    }

    private static void withinLimit(Field request, Field requests, Field limits) {
        String name = request.key();
        Field limit = limits.entry(name);
        boolean overcommit = ResourceNames.allowsOvercommit(name);
        if (!limit.isSet()) {
            if (!overcommit) {
                limits.required("Limit must be set for non overcommitable resources");
            }
            return;
        }
        int order = Quantity.from(request.value()).compareTo(Quantity.from(limit.value()));
        if (order != 0 && !overcommit) {
            requests.invalid(request.text(), "must be equal to " + name + " limit of " + limit.text());
        } else if (order > 0) {
            requests.invalid(request.text(), "must be less than or equal to " + name + " limit of " + limit.text());
        }
    }

    private static void claims(Field claims, Set<String> podClaims) {
        Set<String> seen = new TreeSet<>();
        for (Field claim : claims.items()) {
            String name = claim.at("name").text();
            if (name.isEmpty()) {
                claim.required();
                continue;
            }
            String request = claim.at("request").text();
            if (seen.contains(name)) {
                claim.holding(name).duplicate();
            } else if (request.isEmpty()) {
                if (seen.stream().anyMatch(other -> other.startsWith(name + "/"))) {
                    claim.holding(name).duplicate();
                }
                seen.add(name);
            } else {
                claim.at("request").check(Format.DNS_LABEL);
                claim.holding(name + "/" + request).unique(seen);
            }
            if (!podClaims.contains(name)) {
                claim.holding(name)
                        .notFound("must be one of the names in pod.spec.resourceClaims"
                                + (podClaims.isEmpty() ? " which is empty" : ": " + String.join(", ", podClaims)));
            }
        }
    }
}
