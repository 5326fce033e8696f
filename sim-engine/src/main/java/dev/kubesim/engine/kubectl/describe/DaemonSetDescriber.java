package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.Resource;

/** Describes a DaemonSet. */
final class DaemonSetDescriber implements Describer {
    @Override
    public void describe(Resource set, Description out, Lookup lookup) {
        LabelSelector selector = LabelSelector.from(set.spec().get("selector"));
        JsonObject status = set.status();
        out.identity(set)
                .field("Selector", selector)
                .field("Node-Selector", Cells.labels(set.spec().at("template", "spec", "nodeSelector")))
                .metadata(set)
                .line("Desired Number of Nodes Scheduled: " + status.integer("desiredNumberScheduled"))
                .line("Current Number of Nodes Scheduled: " + status.integer("currentNumberScheduled"))
                .line("Number of Nodes Scheduled with Up-to-date Pods: " + status.integer("updatedNumberScheduled"))
                .line("Number of Nodes Scheduled with Available Pods: " + status.integer("numberAvailable"))
                .line("Number of Nodes Misscheduled: " + status.integer("numberMisscheduled"));
        PodSections.podsStatus(set, selector, out, lookup);
        PodSections.template(set.spec().object("template"), out);
    }
}
