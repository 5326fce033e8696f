package dev.kubesim.engine.apiserver.kinds.network;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Defaults;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.IpRules;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.apiserver.validation.Ports;
import dev.kubesim.engine.model.JsonObject;

/** The rules of an Endpoints object. */
public final class EndpointsStrategy extends KindRules {
    public EndpointsStrategy() {
        super(Format.DNS_SUBDOMAIN);
    }

    @Override
    public JsonObject defaults(JsonObject endpoints) {
        return endpoints.updateEach("subsets", subset -> subset.updateEach("ports", Defaults::protocol));
    }

    @Override
    public boolean createsOnUpdate() {
        return true;
    }

    @Override
    protected void check(Field root, Write write) {
        for (Field subset : root.at("subsets").items()) {
            if (subset.at("addresses").isEmpty()
                    && subset.at("notReadyAddresses").isEmpty()) {
                subset.required("must specify `addresses` or `notReadyAddresses`");
            }
            subset.at("addresses").items().forEach(EndpointsStrategy::address);
            subset.at("notReadyAddresses").items().forEach(EndpointsStrategy::address);
            for (Field port : subset.at("ports").items()) {
                if (subset.at("ports").size() > 1 || !port.at("name").isEmpty()) {
                    port.at("name").require(Format.DNS_LABEL);
                }
                Ports.number(port.at("port"));
                Ports.protocol(port.at("protocol"));
                port.at("appProtocol").checkIfSet(Format.QUALIFIED_NAME);
            }
        }
    }

    private static void address(Field address) {
        IpRules.check(address.at("ip"));
        address.at("hostname").checkUnlessEmpty(Format.DNS_LABEL);
        address.at("nodeName").checkIfSet(Format.DNS_SUBDOMAIN);
        IpRules.checkRoutable(address.at("ip"));
    }

    @Override
    protected void warn(Field root, Write write) {
        if (root.at("metadata")
                .at("labels")
                .entry("endpoints.kubernetes.io/managed-by")
                .is("endpoint-controller")) {
            return;
        }
        for (Field subset : root.at("subsets").items()) {
            Iterables.concat(
                            subset.at("addresses").items(),
                            subset.at("notReadyAddresses").items())
                    .forEach(address -> IpRules.warn(address.at("ip"), write.warnings()));
        }
    }
}
