package dev.kubesim.engine.apiserver.kinds.inert;

import dev.kubesim.engine.apiserver.kinds.pod.StorageSources;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;

/** The rules of a VolumeAttachment. */
public final class VolumeAttachmentStrategy extends InertRules {
    public VolumeAttachmentStrategy() {
        super(Format.DNS_SUBDOMAIN, "runs no CSI drivers");
    }

    @Override
    protected void check(Field root, Write write) {
        Field spec = root.at("spec");
        Field volume = spec.at("source").at("persistentVolumeName");
        spec.at("attacher").require();
        spec.at("source").require("must specify exactly one of inlineVolumeSpec and persistentVolumeName");
        volume.ifSet(name -> name.require("must specify non empty persistentVolumeName"));
        spec.at("nodeName").check(Format.DNS_SUBDOMAIN);
        StorageSources.driverName(spec.at("attacher"));
        volume.checkIfSet(Format.DNS_SUBDOMAIN);
    }
}
