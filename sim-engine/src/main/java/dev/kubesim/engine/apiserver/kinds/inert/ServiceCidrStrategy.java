package dev.kubesim.engine.apiserver.kinds.inert;

import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.IpRules;
import java.util.List;

/** The rules of a ServiceCIDR. */
public final class ServiceCidrStrategy extends InertRules {
    public ServiceCidrStrategy() {
        super(Format.DNS_SUBDOMAIN, "takes every ClusterIP from 10.96.0.0/12");
    }

    @Override
    protected void check(Field root, Write write) {
        Field ranges = root.at("spec").at("cidrs");
        ranges.require("at least one CIDR required");
        if (ranges.size() > 2) {
            ranges.invalid("may only hold up to 2 values");
            return;
        }
        List<Boolean> families = ranges.items().stream()
                .flatMap(range -> IpRules.checkBlock(range).stream())
                .map(block -> block.base().isV4())
                .toList();
        if (families.size() == 2 && families.get(0).equals(families.get(1))) {
            ranges.invalid("may specify no more than one IP for each IP family, i.e 192.168.0.0/24 and 2001:db8::/64");
        }
    }
}
