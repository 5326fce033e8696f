package dev.kubesim.engine.referee;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.scenario.Progress;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioReader;
import dev.kubesim.engine.text.Bytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.zip.GZIPInputStream;

/** Scenarios that tests write out, and their labs. */
final class Labs {
    static final String WEB = """
            setup: |
              kubectl create deployment web --image=nginx:1.27 --port=80
              kubectl expose deployment web
              kubectl rollout status deployment/web
            """;

    private Labs() {}

    static Scenario read(String file) {
        return ScenarioReader.read(Bytes.utf8("title: T\n" + file));
    }

    static RefereedLab<Simulation> start(String file) {
        return RefereedLab.start(read(file), 1, Simulation::start);
    }

    /** With one objective, "a", that has this check. */
    static RefereedLab<Simulation> checking(String rest, String check) {
        return start(rest + "objectives:\n  - id: a\n    title: A\n    solution: 'true'\n    checks:\n      - "
                + check.indent(8).strip());
    }

    static int score(RefereedLab<?> lab) {
        return lab.referee().progress().score();
    }

    static Progress.Entry entry(RefereedLab<?> lab, String id) {
        return lab.referee().progress().entry(id).orElseThrow();
    }

    static String unpacked(byte[] snapshot) {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(snapshot))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
