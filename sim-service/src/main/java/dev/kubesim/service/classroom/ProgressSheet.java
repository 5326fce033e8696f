package dev.kubesim.service.classroom;

import com.google.common.collect.Lists;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.scenario.Progress;
import dev.kubesim.service.storage.Activity;
import dev.kubesim.service.storage.Standing;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;

/** A class's progress, worked out from its students' stored standings. */
final class ProgressSheet {
    static final MediaType CSV = new MediaType("text", "csv");
    private static final int COMMON_ERRORS = 5;

    private final List<Progress.Entry> objectives;
    private final Map<Seat, Results.Result> results = new LinkedHashMap<>();

    ProgressSheet(ClassRecord group, List<Seat> seats, Map<UUID, Results.Result> byLab) {
        objectives = group.plan().standing().progress().objectives();
        for (Seat seat : seats) {
            Results.Result result = byLab.get(seat.lab().id());
            if (result != null) {
                results.put(seat, result);
            }
        }
    }

    JsonObject toJson() {
        return JsonObject.of("objectives", Lists.transform(objectives, this::summary), "students", rows());
    }

    String toCsv() {
        List<String> heading = new ArrayList<>(List.of(
                "subject",
                "simulation",
                "score",
                "maxScore",
                "complete",
                "hintsTaken",
                "lastActivity",
                "currentObjective",
                "secondsOnObjective"));
        List<String> plainColumns = List.copyOf(heading);
        heading.addAll(List.of("lastFailedCommand", "lastError", "diagnosis"));
        objectives.forEach(objective -> heading.add("objective:" + objective.id()));
        heading.add("endedAt");
        StringBuilder csv = new StringBuilder(line(heading));
        for (JsonObject row : rows()) {
            List<String> cells = new ArrayList<>(
                    Lists.transform(plainColumns, column -> row.get(column).asText()));
            cells.add(row.object("lastFailedCommand").string("command"));
            cells.add(row.object("lastFailedCommand").string("error"));
            cells.add(row.objects("diagnosis").stream()
                    .map(cause -> cause.string("message"))
                    .collect(Collectors.joining(" ")));
            row.objects("objectives").forEach(objective -> cells.add(objective.string("status")));
            cells.add(row.string("endedAt"));
            csv.append(line(cells));
        }
        return csv.toString();
    }

    private static String line(List<String> cells) {
        return CSVFormat.RFC4180.format(cells.stream().map(ProgressSheet::inert).toArray()) + "\r\n";
    }

    /**
     * A spreadsheet runs a cell that starts like a formula, and one that splits at semicolons or tabs finds cells inside
     * ours. An apostrophe keeps each as text.
     */
    private static String inert(String cell) {
        return cell.replaceAll("(^|[;\t\r\n])(?=[\\s\"]*+[-=+@])", "$1'");
    }

    private List<JsonObject> rows() {
        return results.entrySet().stream()
                .map(entry -> row(entry.getKey(), entry.getValue()))
                .toList();
    }

    private List<Standing> standings() {
        return results.values().stream().map(Results.Result::standing).toList();
    }

    private static JsonObject row(Seat seat, Results.Result result) {
        Standing standing = result.standing();
        Activity activity = standing.activity();
        Activity.Failure failure = activity.lastFailure();
        String current = standing.currentObjective().orElse(null);
        Long since = current == null || result.endedMillis() != null ? null : activity.objectiveSinceMillis();
        return standing.progress()
                .toJson()
                .without("title")
                .updateEach("objectives", objective -> objective.without("hints"))
                .with("subject", seat.subject())
                .with("simulation", seat.lab().name())
                .with(
                        "hintsTaken",
                        standing.ledger().hintsTaken().values().stream()
                                .mapToInt(Integer::intValue)
                                .sum())
                .with("endedAt", time(result.endedMillis()))
                .with("lastActivity", time(activity.lastMillis()))
                .with(
                        "lastFailedCommand",
                        failure == null
                                ? null
                                : JsonObject.of(
                                        "command",
                                        failure.command(),
                                        "error",
                                        failure.error(),
                                        "time",
                                        time(failure.millis())))
                .with("currentObjective", current)
                .with(
                        "secondsOnObjective",
                        since == null ? null : Math.max(0, System.currentTimeMillis() - since) / 1000)
                .with("diagnosis", standing.diagnosis());
    }

    private JsonObject summary(Progress.Entry objective) {
        Map<String, Integer> errors = new TreeMap<>();
        for (Standing standing : standings()) {
            standing.activity()
                    .errors()
                    .getOrDefault(objective.id(), Map.of())
                    .forEach((message, count) -> errors.merge(message, count, Integer::sum));
        }
        List<JsonObject> commonest = errors.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .limit(COMMON_ERRORS)
                .map(error -> JsonObject.of("message", error.getKey(), "count", error.getValue()))
                .toList();
        return JsonObject.of("id", objective.id(), "title", objective.title(), "points", objective.points())
                .with(
                        "done",
                        standings().stream()
                                .filter(standing -> standing.ledger().achieved().contains(objective.id()))
                                .count())
                .with("commonErrors", commonest);
    }

    private static @Nullable String time(@Nullable Long millis) {
        return millis == null ? null : Instant.ofEpochMilli(millis).toString();
    }
}
