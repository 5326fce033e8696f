package dev.kubesim.engine.kernel.upgrade;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Stopped components were a set of names. Each was stopped by the one active fault that affected it. */
final class OutageCauses {
    private OutageCauses() {}

    static void upgrade(StoredTree stored) {
        stored.each("section/outages", outages -> {
            outages.remove("stopped");
            ObjectNode causes = outages.putObject("causes");
            for (JsonNode fault : stored.find("section/chaos/active/*")) {
                JsonNode affected = fault.path("affected").path(0);
                if (affected.path("kind").asString("").equals("Component")) {
                    causes.withArrayProperty(affected.path("name").asString())
                            .addObject()
                            .put("@type", "fault")
                            .set("id", fault.path("id"));
                }
            }
        });
    }
}
