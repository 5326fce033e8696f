package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.apiserver.tables.Cells;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The Events at the end of a description. */
final class EventSection {
    private EventSection() {}

    static void write(Resource object, Description out, Lookup lookup) {
        // A kubelet gives its node's name in place of a UID, so a Node's Events are found by name alone.
        String selector = "involvedObject.name=" + object.name().replaceAll("[\\\\,=]", "\\\\$0")
                + ",involvedObject.namespace=" + object.namespace()
                + (object.kind().equals("Node") ? ",involvedObject.kind=Node" : ",involvedObject.uid=" + object.uid());
        List<JsonObject> events = new ArrayList<>(lookup.listIfAllowed(Kinds.EVENT, object.namespace(), "", selector));
        if (events.isEmpty()) {
            out.field("Events", Cells.NONE);
            return;
        }
        events.sort(
                Comparator.comparingLong(event -> event.time("lastTimestamp").orElse(0)));
        Description table = out.section("Events")
                .row("Type", "Reason", "Age", "From", "Message")
                .row("----", "------", "----", "----", "-------");
        for (JsonObject event : events) {
            table.row(
                    event.get("type"),
                    event.get("reason"),
                    age(event, lookup.now()),
                    Cells.or(event.object("source").string("component"), event.string("reportingComponent")),
                    event.string("message").strip());
        }
    }

    private static String age(JsonObject event, long now) {
        String first = Cells.since(event, event.time("eventTime").isPresent() ? "eventTime" : "firstTimestamp", now);
        JsonObject series = event.object("series");
        if (!series.isEmpty()) {
            return Cells.since(series, "lastObservedTime", now) + " (x" + series.integer("count") + " over " + first
                    + ")";
        }
        int count = event.integer("count");
        return count > 1 ? Cells.since(event, "lastTimestamp", now) + " (x" + count + " over " + first + ")" : first;
    }
}
