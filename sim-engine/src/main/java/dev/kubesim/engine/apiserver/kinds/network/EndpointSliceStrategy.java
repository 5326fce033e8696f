package dev.kubesim.engine.apiserver.kinds.network;

import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.Hosts;
import dev.kubesim.engine.apiserver.validation.IpRules;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.apiserver.validation.Ports;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import java.util.Set;
import java.util.TreeSet;

/** The rules of an EndpointSlice. */
public final class EndpointSliceStrategy extends KindRules {
    public EndpointSliceStrategy() {
        super(Format.DNS_SUBDOMAIN);
    }

    @Override
    public JsonObject defaults(JsonObject slice) {
        return slice.updateEach("endpoints", endpoint -> endpoint.without("deprecatedTopology"))
                .updateEach("ports", port -> port.withDefault("name", "").withDefault("protocol", "TCP"));
    }

    @Override
    public boolean hasGeneration() {
        return true;
    }

    @Override
    public boolean raisesGeneration(JsonObject old, JsonObject updated) {
        return !old.without("metadata").equals(updated.without("metadata"))
                || !old.at("metadata", "labels").equals(updated.at("metadata", "labels"));
    }

    @Override
    protected void check(Field root, Write write) {
        Field type = root.at("addressType");
        type.requireOneOf("FQDN", "IPv4", "IPv6");
        root.at("endpoints").atMostItems(1000);
        // The controller rewrites a slice for each Pod that changes; the other endpoints have been checked before.
        Set<Json> known = write.old() == null
                ? ImmutableSet.of()
                : ImmutableSet.copyOf(write.old().array("endpoints"));
        for (Field endpoint : root.at("endpoints").items()) {
            if (!known.contains(endpoint.value())) {
                endpoint(endpoint, type.text());
            }
        }
        Set<String> names = new TreeSet<>();
        for (Field port : root.at("ports").items()) {
            port.at("name").checkUnlessEmpty(Format.DNS_LABEL);
            port.at("name").unique(names);
            port.at("protocol").oneOf(Ports.PROTOCOLS);
            port.at("appProtocol").checkIfSet(Format.QUALIFIED_NAME);
        }
    }

    @Override
    protected void checkUpdate(Field root, JsonObject old, Write write) {
        root.at("addressType").immutable(old.get("addressType"));
    }

    @Override
    protected void warn(Field root, Write write) {
        if (write.old() == null && root.at("addressType").is("FQDN")) {
            write.warnings().accept("spec.addressType: FQDN endpoints are deprecated");
        }
        root.at("endpoints")
                .items()
                .forEach(endpoint ->
                        endpoint.at("addresses").items().forEach(address -> IpRules.warn(address, write.warnings())));
    }

    private static void endpoint(Field endpoint, String type) {
        Field addresses = endpoint.at("addresses");
        addresses.require("must contain at least 1 address");
        addresses.atMostItems(100);
        addresses.items().forEach(address -> address(address, addresses, type));
        endpoint.at("nodeName").checkIfSet(Format.DNS_SUBDOMAIN);
        endpoint.at("hostname").checkIfSet(Format.DNS_LABEL);
        hints(endpoint.at("hints").at("forZones"), Format.LABEL_VALUE);
        hints(endpoint.at("hints").at("forNodes"), Format.DNS_SUBDOMAIN);
    }

    private static void address(Field address, Field addresses, String type) {
        if (type.equals("FQDN")) {
            Hosts.fullyQualified(address);
        } else if (type.equals("IPv4") || type.equals("IPv6")) {
            IpRules.check(address).ifPresent(parsed -> {
                if (parsed.isV4() != type.equals("IPv4")) {
                    addresses.invalid(address.text(), "must be an " + type + " address");
                } else if (!parsed.isV4() && !parsed.toString().equals(address.text())) {
                    address.invalid("must be in canonical form (\"" + parsed + "\")");
                }
                IpRules.checkRoutable(address);
            });
        }
    }

    private static void hints(Field hints, Format format) {
        Set<String> names = new TreeSet<>();
        hints.atMostItems(8);
        for (Field hint : hints.items()) {
            hint.at("name").unique(names);
            hint.at("name").check(format);
        }
    }
}
