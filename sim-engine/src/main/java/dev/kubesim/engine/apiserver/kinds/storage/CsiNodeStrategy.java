package dev.kubesim.engine.apiserver.kinds.storage;

import dev.kubesim.engine.apiserver.kinds.pod.StorageSources;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import java.util.Set;
import java.util.TreeSet;

/** The rules of a CSINode. */
public final class CsiNodeStrategy extends KindRules {
    public CsiNodeStrategy() {
        super(Format.DNS_SUBDOMAIN);
    }

    @Override
    protected void check(Field root, Write write) {
        Set<String> names = new TreeSet<>();
        for (Field driver : root.at("spec").at("drivers").items()) {
            StorageSources.driverName(driver.at("name"));
            driver.at("nodeID").require();
            driver.at("allocatable").at("count").nonNegative();
            driver.at("name").unique(names);
        }
    }
}
