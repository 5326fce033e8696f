package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.model.Resource;

/** Describes a VolumeAttributesClass. */
final class VolumeAttributesClassDescriber implements Describer {
    @Override
    public void describe(Resource object, Description out, Lookup lookup) {
        out.identity(object)
                .field("Annotations", Cells.labels(object.annotations()))
                .field("DriverName", object.json().get("driverName"))
                .field("Parameters", Cells.labels(object.json().object("parameters")));
    }
}
