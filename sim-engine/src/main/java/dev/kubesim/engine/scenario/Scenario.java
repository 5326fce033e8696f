package dev.kubesim.engine.scenario;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A lab, as its author wrote it. It holds the solutions and every hint, so it never enters a simulation's state.
 *
 * @param cluster the settings that differ from the defaults
 * @param allow which of "chaos", "diagnosis" and "export" a student may use
 * @param traffic steady clients by name, each {@code {url, requestsPerSecond}}; they start when the set-up has ended
 */
public record Scenario(
        String title,
        String summary,
        String level,
        int minutes,
        String briefing,
        JsonObject cluster,
        List<String> allow,
        List<JsonObject> images,
        JsonObject files,
        String setup,
        JsonObject traffic,
        List<Incident> incidents,
        List<Objective> objectives) {

    /** It is achieved once all its checks have held together for {@code holdSeconds}, and then stays achieved. */
    public record Objective(
            String id,
            String title,
            int points,
            List<String> requires,
            List<Check> checks,
            int holdSeconds,
            List<Hint> hints,
            String solution) {}

    /**
     * One thing that must be so: an expression, or else a script that must exit with 0.
     *
     * @param missing what the student is told while it fails
     */
    public record Check(@Nullable Expression expression, String script, String missing) {}

    public record Hint(String text, int cost) {}

    /**
     * Something that happens once, {@code afterSeconds} after the set-up has ended, its objective (unless "") is
     * achieved and its condition (unless null) has first held.
     */
    public record Incident(
            String id, String afterObjective, @Nullable Expression when, int afterSeconds, Happening happening) {}

    /** What an incident does. Any of the three may be empty. */
    public record Happening(String message, JsonObject fault, String script) {}

    public int maxScore() {
        return objectives.stream().mapToInt(Objective::points).sum();
    }

    public Optional<Objective> objective(String id) {
        return objectives.stream()
                .filter(objective -> objective.id().equals(id))
                .findFirst();
    }

    public Settings settings(long seed, long startMillis) {
        return settingsOf(cluster, seed, startMillis);
    }

    /**
     * The settings with a caller's wishes, which have the form of {@link #cluster}.
     *
     * @throws BadInputException if one goes against what the scenario states
     */
    public Settings settings(long seed, long startMillis, JsonObject wishes) {
        return settingsOf(merge(cluster, wishes, ""), seed, startMillis);
    }

    private static JsonObject merge(JsonObject stated, JsonObject wishes, String path) {
        return stated.withAll(wishes.mapValues((key, wish) -> {
            if (wish instanceof JsonObject nested) {
                return merge(stated.object(key), nested, path + key + ".");
            } else if (stated.has(key) && !stated.get(key).asText().equals(wish.asText())) {
                throw new BadInputException(
                        path + key + ": the scenario needs " + stated.get(key).asText());
            }
            return wish;
        }));
    }

    private static Settings settingsOf(JsonObject cluster, long seed, long startMillis) {
        JsonObject node = cluster.object("node");
        Settings.NodeSize standard = Settings.NodeSize.DEFAULT;
        return new Settings(
                seed,
                startMillis,
                cluster.integer("nodes", 3),
                new Settings.NodeSize(
                        textOr(node.get("cpu"), standard.cpu()),
                        textOr(node.get("memory"), standard.memory()),
                        node.integer("pods", standard.pods())),
                Maps.toMap(cluster.object("timers").keys(), cluster.object("timers")::integer),
                Maps.toMap(cluster.object("featureGates").keys(), cluster.object("featureGates")::bool),
                cluster.bool("runUnknownImages"));
    }

    private static String textOr(Json value, String absent) {
        return value.isNull() ? absent : value.asText();
    }

    /** What a student may read: no set-up, incident, check, hint or solution. */
    public JsonObject forStudents() {
        return JsonObject.of(
                "title",
                title,
                "summary",
                summary,
                "level",
                level,
                "minutes",
                minutes,
                "briefing",
                briefing,
                "allow",
                allow,
                "maxScore",
                maxScore(),
                "objectives",
                Lists.transform(
                        objectives,
                        objective -> JsonObject.of(
                                "id",
                                objective.id(),
                                "title",
                                objective.title(),
                                "points",
                                objective.points(),
                                "requires",
                                objective.requires())));
    }

    /** The same lab with every objective open from the start. */
    public Scenario withoutPrerequisites() {
        List<Objective> open = objectives.stream()
                .map(old -> new Objective(
                        old.id(),
                        old.title(),
                        old.points(),
                        List.of(),
                        old.checks(),
                        old.holdSeconds(),
                        old.hints(),
                        old.solution()))
                .toList();
        return new Scenario(
                title, summary, level, minutes, briefing, cluster, allow, images, files, setup, traffic, incidents,
                open);
    }
}
