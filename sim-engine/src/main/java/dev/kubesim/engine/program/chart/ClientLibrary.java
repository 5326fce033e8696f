package dev.kubesim.engine.program.chart;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import java.util.List;
import java.util.Optional;

/** What helm knows from the Kubernetes library that it was built with. */
final class ClientLibrary {
    private static final JsonObject FACTS = YamlText.resource(ClientLibrary.class, "client-library.yaml");

    private ClientLibrary() {}

    static List<String> apiVersions() {
        return FACTS.strings("apiVersions");
    }

    /** The warning about a kind that is deprecated in that version of Kubernetes. */
    static Optional<String> deprecation(String apiVersion, String kind, ChartCapabilities capabilities) {
        if (!(FACTS.at("deprecated", apiVersion).get(kind) instanceof JsonArray facts)) {
            return Optional.empty();
        }
        int since = Integer.parseInt(facts.get(0).asText());
        int major = Integer.parseInt(capabilities.number(0));
        if (major < 1 || (major == 1 && Integer.parseInt(capabilities.number(1)) < since)) {
            return Optional.empty();
        }
        return Optional.of(apiVersion + " " + kind + " is deprecated in v1." + since + "+"
                + (facts.get(1).equals(Json.of(0)) ? "" : ", unavailable in v1." + facts.get(1) + "+")
                + (facts.size() > 2 ? "; use " + facts.get(2).asText() : ""));
    }
}
