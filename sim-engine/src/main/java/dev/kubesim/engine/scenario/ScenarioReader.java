package dev.kubesim.engine.scenario;

import dev.kubesim.engine.chaos.FaultRequest;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.SavedText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a scenario's YAML or JSON file. Whatever it refuses, it names with its line. */
public final class ScenarioReader {
    public static final int MAX_FILE_BYTES = 1 << 20;

    private ScenarioReader() {}

    public static Scenario read(Bytes file) {
        if (file.size() > MAX_FILE_BYTES) {
            throw new BadInputException("a scenario may have at most " + MAX_FILE_BYTES + " bytes, not " + file.size());
        }
        String text = SavedText.decode(file);
        List<Json> documents = YamlText.parseAll(text).stream()
                .filter(document -> !document.isNull())
                .toList();
        if (documents.size() != 1) {
            throw new BadInputException("a scenario is one YAML document, and this file has " + documents.size());
        }
        Place root = new Place(text, List.of(), documents.get(0));
        ScenarioSchema.check(root);
        JsonObject json = root.object();
        List<Scenario.Objective> objectives = objectives(root.field("objectives"));
        Scenario scenario = new Scenario(
                json.string("title"),
                json.string("summary"),
                json.string("level", "beginner"),
                json.integer("minutes"),
                json.string("briefing"),
                json.object("cluster"),
                json.strings("allow"),
                json.objects("images"),
                json.object("files"),
                json.string("setup"),
                json.object("traffic"),
                incidents(root.field("incidents"), objectives),
                objectives);
        root.field("cluster").read(() -> scenario.settings(0, 0));
        return scenario;
    }

    private static List<Scenario.Objective> objectives(Place list) {
        Map<String, Scenario.Objective> earlier = new LinkedHashMap<>();
        for (Place place : list.items()) {
            JsonObject json = place.object();
            // Naming only earlier objectives rules out cycles, and makes the file's order one in which the lab can be
            // won.
            for (Place prerequisite : place.field("requires").items()) {
                if (!earlier.containsKey(prerequisite.value().asText())) {
                    throw prerequisite.error("no earlier objective has the id " + prerequisite.value());
                }
            }
            Scenario.Objective objective = new Scenario.Objective(
                    json.string("id"),
                    json.string("title"),
                    json.integer("points", 10),
                    json.strings("requires"),
                    place.field("checks").items().stream()
                            .map(ScenarioReader::check)
                            .toList(),
                    json.integer("holdSeconds"),
                    json.array("hints")
                            .view(hint -> new Scenario.Hint(hint.string("text").strip(), hint.integer("cost"))),
                    json.string("solution"));
            if (earlier.put(objective.id(), objective) != null) {
                throw place.field("id").error("another objective has this id");
            }
        }
        return List.copyOf(earlier.values());
    }

    private static Scenario.Check check(Place place) {
        return new Scenario.Check(
                expression(place.field("cel")),
                place.object().string("script"),
                place.object().string("missing").strip());
    }

    private static List<Scenario.Incident> incidents(Place list, List<Scenario.Objective> objectives) {
        Map<String, Scenario.Incident> incidents = new LinkedHashMap<>();
        for (Place place : list.items()) {
            JsonObject json = place.object();
            String after = json.string("afterObjective");
            if (!after.isEmpty()
                    && objectives.stream().noneMatch(objective -> objective.id().equals(after))) {
                throw place.field("afterObjective").error("no objective has the id \"" + after + "\"");
            }
            if (json.has("fault")) {
                place.field("fault").read(() -> FaultRequest.parse(json.object("fault")));
            }
            Scenario.Incident incident = new Scenario.Incident(
                    json.string("id"),
                    after,
                    expression(place.field("when")),
                    json.integer("afterSeconds"),
                    new Scenario.Happening(
                            json.string("message").strip(), json.object("fault"), json.string("script")));
            if (incidents.put(incident.id(), incident) != null) {
                throw place.field("id").error("another incident has this id");
            }
        }
        return List.copyOf(incidents.values());
    }

    private static @Nullable Expression expression(Place place) {
        return place.value().isNull()
                ? null
                : place.read(() -> Expression.compile(place.value().asText()));
    }
}
