package dev.kubesim.engine.apiserver.kinds.inert;

import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.IpRules;

/** The rules of an IPAddress. */
public final class IpAddressStrategy extends InertRules {
    public IpAddressStrategy() {
        super(Format.ANY, "reads the addresses that are taken from the Services themselves");
    }

    @Override
    protected void check(Field root, Write write) {
        root.at("metadata").at("name").ifSet(IpRules::check);
        Field parent = root.at("spec").at("parentRef");
        if (parent.requireSet("")) {
            parent.at("group").checkUnlessEmpty(Format.DNS_SUBDOMAIN);
            parent.at("resource").require(Format.PATH_SEGMENT);
            parent.at("name").require(Format.PATH_SEGMENT);
            parent.at("namespace").check(Format.PATH_SEGMENT);
        }
    }
}
