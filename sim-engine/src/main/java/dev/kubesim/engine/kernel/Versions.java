package dev.kubesim.engine.kernel;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kubesim.engine.kernel.upgrade.StoredTree;
import dev.kubesim.engine.kernel.upgrade.Upgrade;
import dev.kubesim.engine.kernel.upgrade.Upgrades;
import dev.kubesim.engine.text.BadInputException;
import java.util.Arrays;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The versions of one family of stored things. Each upgrade makes a new version, and what names none is of version 1.
 * All reading goes through here, so the running code knows one shape.
 */
public final class Versions {
    /** Of snapshots and inputs. */
    public static final Versions ENGINE = new Versions(Upgrades.ALL);

    static final int FIRST = 1;
    private static final String KEY = "@version";

    private final List<Upgrade> upgrades;
    private final byte[] opening;

    public Versions(List<Upgrade> upgrades) {
        this.upgrades = List.copyOf(upgrades);
        this.opening = ("{\"" + KEY + "\":" + current()).getBytes(UTF_8);
    }

    public List<Upgrade> upgrades() {
        return upgrades;
    }

    public int current() {
        return FIRST + upgrades.size();
    }

    void requireKnown(int version) {
        if (version < FIRST) {
            throw new BadInputException("stored state has no version " + version);
        } else if (version > current()) {
            throw new NewerStateException("this was stored by a newer KubeSim: it has version " + version
                    + ", and this one reads up to version " + current() + ". Open it with the newer one");
        }
    }

    void upgrade(StoredTree stored, int version) {
        requireKnown(version);
        for (Upgrade upgrade : upgrades.subList(version - FIRST, upgrades.size())) {
            try {
                upgrade.change().accept(stored);
            } catch (RuntimeException unexpected) {
                // An import can hold anything, and an upgrade need not check each thing that it reads.
                throw new BadInputException(
                        "the stored state is damaged: the upgrade \"" + upgrade.name() + "\" could not read it",
                        unexpected);
            }
        }
    }

    /** A record as one line of JSON in UTF-8, with the version as its first field. */
    public byte[] write(Object value) {
        byte[] json = StateCodec.MAPPER.writeValueAsBytes(value);
        checkArgument(json[0] == '{', "a %s is not stored as an object", value.getClass());
        int kept = json[1] == '}' ? 1 : json.length;
        byte[] text = Arrays.copyOf(opening, opening.length + kept);
        json[0] = ',';
        System.arraycopy(json, json.length - kept, text, opening.length, kept);
        return text;
    }

    /** Reads what any version's {@link #write} gave. The type carries {@link Stored}. */
    public <T> T read(byte[] text, Class<T> type) {
        String name = StateCodec.nameOf(type);
        try (JsonParser in = StateCodec.MAPPER.createParser(text)) {
            if (in.nextToken() == JsonToken.START_OBJECT
                    && KEY.equals(in.nextName())
                    && in.nextIntValue(0) == current()
                    && in.nextToken() == JsonToken.PROPERTY_NAME) {
                return StateCodec.MAPPER.readValue(in, type);
            }
            return StateCodec.MAPPER.treeToValue(upgraded(text, name).root().get(name), type);
        } catch (JacksonException e) {
            throw new BadInputException("not a valid " + name + ": " + e.getOriginalMessage(), e);
        }
    }

    /** What {@link #write} gave, at the current version and under its name. */
    public StoredTree upgraded(byte[] text, String name) {
        ObjectNode value = StateCodec.MAPPER.readTree(text).asObject();
        JsonNode version = value.remove(KEY);
        StoredTree stored = new StoredTree(value.objectNode().set(name, value));
        upgrade(stored, version == null ? FIRST : version.intValue());
        return stored;
    }
}
