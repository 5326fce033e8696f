package dev.kubesim.engine.model;

import dev.kubesim.engine.text.Timestamps;
import java.util.Optional;
import java.util.OptionalLong;

/** A container's {@code state} or {@code lastState}: waiting, running, terminated or, when empty, none of them. */
public record ContainerState(JsonObject json) implements View {
    public static final ContainerState NONE = new ContainerState(JsonObject.EMPTY);

    /** How a container ended. */
    public record Terminated(JsonObject json) implements View {
        public int exitCode() {
            return json.integer("exitCode");
        }

        public int signal() {
            return json.integer("signal");
        }

        public String reason() {
            return json.string("reason");
        }

        public String message() {
            return json.string("message");
        }

        public OptionalLong startedAtMillis() {
            return json.time("startedAt");
        }

        public OptionalLong finishedAtMillis() {
            return json.time("finishedAt");
        }
    }

    public static ContainerState waiting(String reason, String message) {
        return new ContainerState(
                JsonObject.of("waiting", JsonObject.of("reason", reason).withUnlessEmpty("message", message)));
    }

    public static ContainerState running(long startedAtMillis) {
        return new ContainerState(
                JsonObject.of("running", JsonObject.of("startedAt", Timestamps.format(startedAtMillis))));
    }

    public static ContainerState terminated(
            String containerId,
            int exitCode,
            String reason,
            String message,
            long startedAtMillis,
            long finishedAtMillis) {
        JsonObject end = JsonObject.of(
                "containerID",
                containerId,
                "exitCode",
                exitCode,
                "reason",
                reason,
                "startedAt",
                Timestamps.format(startedAtMillis),
                "finishedAt",
                Timestamps.format(finishedAtMillis));
        return new ContainerState(JsonObject.of("terminated", end.withUnlessEmpty("message", message)));
    }

    /** For a container of which the runtime has no record, and so no times. */
    public static ContainerState terminatedWithoutRecord(int exitCode, String reason, String message) {
        JsonObject end = JsonObject.of(
                "exitCode",
                exitCode,
                "reason",
                reason,
                "message",
                message,
                "startedAt",
                JsonNull.NULL,
                "finishedAt",
                JsonNull.NULL);
        return new ContainerState(JsonObject.of("terminated", end));
    }

    public boolean isWaiting() {
        return json.has("waiting");
    }

    /** "" unless it is waiting. */
    public String waitingReason() {
        return json.object("waiting").string("reason");
    }

    public boolean isRunning() {
        return json.has("running");
    }

    public OptionalLong runningSinceMillis() {
        return json.object("running").time("startedAt");
    }

    public Optional<Terminated> termination() {
        return json.get("terminated") instanceof JsonObject end ? Optional.of(new Terminated(end)) : Optional.empty();
    }

    public boolean hasSucceeded() {
        return termination().filter(end -> end.exitCode() == 0).isPresent();
    }

    public boolean hasFailed() {
        return termination().filter(end -> end.exitCode() != 0).isPresent();
    }

    /** Empty unless it has terminated. */
    public OptionalLong finishedAtMillis() {
        return termination().map(Terminated::finishedAtMillis).orElse(OptionalLong.empty());
    }
}
