package dev.kubesim.engine.apiserver.kinds.inert;

import dev.kubesim.engine.apiserver.kinds.pod.PodWarnings;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.ResourceNames;
import dev.kubesim.engine.apiserver.validation.Selectors;

/** The rules of a CSIStorageCapacity. */
public final class StorageCapacityStrategy extends InertRules {
    public StorageCapacityStrategy() {
        super(Format.DNS_SUBDOMAIN, "runs no CSI drivers");
    }

    @Override
    protected void check(Field root, Write write) {
        Selectors.label(root.at("nodeTopology"));
        root.at("storageClassName").check(Format.DNS_SUBDOMAIN);
        ResourceNames.checkAmount(root.at("capacity"));
    }

    @Override
    protected void warn(Field root, Write write) {
        PodWarnings.nodeSelector(root.at("nodeTopology"), write.warnings());
        super.warn(root, write);
    }
}
