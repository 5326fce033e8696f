package dev.kubesim.engine.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.kubesim.engine.text.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;

/** The schema and the scenarios that come with the engine. */
public final class ScenarioResources {
    private ScenarioResources() {}

    /** From first steps to an on-call night. */
    public static List<String> builtInNames() {
        return text("built-in/index.txt").lines().toList();
    }

    /** The file of a built-in scenario. */
    public static Optional<Bytes> builtIn(String name) {
        return builtInNames().contains(name)
                ? Optional.of(Bytes.utf8(text("built-in/" + name + ".yaml")))
                : Optional.empty();
    }

    static String text(String name) {
        try {
            return Resources.toString(Resources.getResource(ScenarioResources.class, name), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
