package dev.kubesim.service.snapshot;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.model.BadInputException;
import dev.kubesim.engine.model.Bytes;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.SavedText;
import dev.kubesim.engine.model.Texts;
import dev.kubesim.service.contract.ClockMode;
import dev.kubesim.service.hosting.Room;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.storage.Checksums;
import dev.kubesim.service.storage.ClockSetting;
import java.util.Base64;

/**
 * A simulation as one JSON file: its state, in the engine's compressed snapshot format, and its clock's setting. It
 * names no tenant or owner and holds no credential.
 */
record ExportFile(ClockSetting clock, Bytes state) {
    private static final String FORMAT = "kubesim-export";
    private static final int VERSION = 1;

    /** The state is split into lines, since JSON readers limit the length of one string. */
    private static final int CHARACTERS_PER_PART = 1 << 20;

    byte[] encode() {
        byte[] bytes = state.toArray();
        return JsonObject.of("format", FORMAT, "version", VERSION)
                .with("clock", JsonObject.of("mode", clock.mode().getValue(), "speed", clock.speed()))
                .with("sha256", Checksums.of(bytes))
                .with("state", Texts.pieces(Base64.getEncoder().encodeToString(bytes), CHARACTERS_PER_PART))
                .toString()
                .getBytes(UTF_8);
    }

    static ExportFile decode(byte[] file) {
        JsonObject json = parse(file);
        if (!json.string("format").equals(FORMAT)) {
            throw Problem.badRequest("the file is not a KubeSim export");
        }
        if (json.integer("version") != VERSION) {
            throw Problem.badRequest(
                    "the export has version " + json.get("version") + ", and this service reads version " + VERSION);
        }
        try {
            byte[] state = Base64.getDecoder().decode(String.join("", json.strings("state")));
            checkArgument(Checksums.of(state).equals(json.string("sha256")), "its checksum does not match");
            JsonObject clock = json.object("clock");
            double speed = Double.parseDouble(clock.get("speed").asText());
            checkArgument(
                    speed >= ClockSetting.MIN_SPEED && speed <= ClockSetting.MAX_SPEED,
                    "its clock's speed is out of range");
            return new ExportFile(
                    new ClockSetting(ClockMode.fromValue(clock.string("mode")), speed), Bytes.copyOf(state));
        } catch (IllegalArgumentException damage) {
            throw damaged(damage);
        }
    }

    /** Loads the state, which shows that the engine can use it. */
    Simulation load(Room room) {
        try {
            return room.restoreForeign(state);
        } catch (Problem noRoom) {
            throw noRoom;
        } catch (RuntimeException | StackOverflowError damage) {
            throw damaged(damage);
        }
    }

    private static JsonObject parse(byte[] file) {
        try {
            return JsonText.parse(SavedText.decode(Bytes.copyOf(file))).asObject();
        } catch (BadInputException notJson) {
            throw Problem.badRequest("the file is not a KubeSim export, or is damaged or cut short");
        }
    }

    private static Problem damaged(Throwable cause) {
        return Problem.badRequest("the export is damaged: " + cause.getMessage());
    }
}
