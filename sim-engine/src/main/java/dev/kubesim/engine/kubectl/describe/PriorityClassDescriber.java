package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.model.Resource;

/** Describes a PriorityClass. */
final class PriorityClassDescriber implements Describer {
    @Override
    public void describe(Resource object, Description out, Lookup lookup) {
        out.identity(object)
                .field("Value", object.json().integer("value"))
                .field("GlobalDefault", object.json().bool("globalDefault"))
                .field("PreemptionPolicy", object.json().get("preemptionPolicy"))
                .field("Description", object.json().get("description"))
                .field("Annotations", Cells.labels(object.annotations()));
    }
}
