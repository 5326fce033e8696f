package dev.kubesim.engine.work;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.ApiResponse;
import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.cluster.CommandResult;
import dev.kubesim.engine.cluster.CommandUpdate;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.kernel.WorkMeter;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.cel.CelEnvironment;
import dev.kubesim.engine.program.chart.ChartTables;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Texts;
import dev.kubesim.engine.text.Work;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/** The side of a {@link Trial} that uses the engine. */
public final class LabTrial implements Trial {
    private static final int MAX_STEPS = 400;
    private static final long MAX_CHARGE = 80_000_000;
    private static final long RUNAWAY = 1_500_000_000;

    private static final String SELF = """
{"text": "⟦aaaa⟧", "part": "⟦aa⟧b", "digits": "⟦1⟧", "dotted": "⟦a.⟧a", "numbers": [⟦#,⟧0], "words": [⟦"§",⟧/2"a"],
 "pairs": [⟦["§"],⟧/4["a"]], "map": {⟦"§": 1,⟧/2"a": 1}}""";

    private final LongSupplier tally;
    private final Map<Integer, Simulation> labs = new TreeMap<>();

    public LabTrial(LongSupplier tally) {
        this.tally = tally;
    }

    @Override
    public Worst script(String script, int size) {
        Play play = new Play(size, 0);
        String text = Inflation.text(script, size);
        if (text.startsWith("tab ")) {
            play.step("completion", 100L * text.length(), () -> play.lab.complete("default", text.substring(4)));
        } else {
            play.run(text);
        }
        return play.result();
    }

    @Override
    public Worst expression(String expression, int size) {
        Play play = new Play(1, 0);
        Map<String, Json> variables = Map.of("self", JsonText.parse(Inflation.text(SELF, size)));
        String text = Inflation.text(expression, size);
        WorkMeter meter = play.lab.store().meter();
        play.step("evaluation", 0, () -> {
            try {
                play.output = meter.limited(() -> CelEnvironment.of("self")
                        .compile(text, meter)
                        .evaluate(variables, meter)
                        .toString());
            } catch (BadInputException | Work.Exceeded e) {
                play.output = String.valueOf(e.getMessage());
            }
        });
        return play.result();
    }

    @Override
    public Worst chart(String template, int size) {
        Play play = new Play(1, 0);
        String text = Inflation.text(template, size);
        WorkMeter meter = play.lab.store().meter();
        play.step("rendering", 0, () -> play.output = meter.limited(MAX_CHARGE, () -> ChartTables.render(text, meter)));
        return play.result();
    }

    @Override
    public Worst object(String path, String json) {
        Play play = new Play(1, (long) FREE_PER_BYTE * json.length());
        Resource object = new Resource(JsonText.parse(json).asObject());
        String own = path + "/" + object.name();
        play.lab.apply(new Input.WriteFile(Actor.ADMIN, "object.json", Bytes.utf8(json)));
        play.send("DELETE", own, "application/json", "");
        ApiResponse created = play.send("POST", path, "application/json", json);
        if (created.isSuccess()) {
            play.pass(5000);
            play.step("overview", play.free, play.lab::overview);
            play.step("diagnosis", play.free, () -> play.lab.diagnose("", ""));
            play.send("PATCH", own, "application/strategic-merge-patch+json", json);
            play.send("PATCH", own, "application/apply-patch+yaml", json);
            play.run(
                    "for verb in get 'get -o yaml' describe apply diff 'delete --wait=false'; do kubectl $verb -f object.json > /dev/null; done");
            play.pass(2000);
        }
        play.output = created.code() + " " + Texts.truncate(created.body().string("message"), 200, "");
        return play.result();
    }

    @Override
    public Worst unpaid(String fault, int size) {
        Play play = new Play(1, 0);
        String text = "a".repeat(size);
        List<Integer> numbers = IntStream.range(0, size).boxed().toList();
        play.step(
                fault,
                0,
                () -> play.output = String.valueOf(
                        switch (fault) {
                            case "search" -> text.contains(text.substring(size / 2) + "b");
                            case "pattern" -> text.matches("a*a*b");
                            case "list" -> numbers.stream().allMatch(numbers::contains);
                            default ->
                                numbers.stream()
                                        .map(String::valueOf)
                                        .reduce(String::concat)
                                        .isPresent();
                        }));
        return play.result();
    }

    private Simulation labFor(int size) {
        return labs.computeIfAbsent(size, unused -> {
                    Simulation lab = Simulation.start(Settings.withSeed(1));
                    CommandResult result = lab.execute("set -e; export N=" + size + "\n"
                            + Inflation.text(resource("work/lab.sh"), Math.max(16, size)));
                    if (result.exitCode() != 0) {
                        throw new IllegalStateException(result.stderr());
                    }
                    return lab;
                })
                .fork();
    }

    static String resource(String name) {
        try {
            return Resources.toString(Resources.getResource(name), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private final class Play {
        final Simulation lab;
        final long free;
        String output = "";
        private Worst worst = new Worst("", 0, 0, Long.MAX_VALUE, 0, "");
        private long most;
        private long sum;
        private int steps;

        Play(int size, long free) {
            this.lab = labFor(size);
            this.free = free;
        }

        void run(String script) {
            long id = lab.apply(new Input.StartCommand(Actor.ADMIN, "default", script, Bytes.EMPTY, false, 60_000));
            for (int left = MAX_STEPS;
                    left > 0 && sum < MAX_CHARGE && lab.runningCommands().contains(id);
                    left--) {
                fire(free + 20L * script.length());
            }
        }

        void pass(long millis) {
            long end = lab.nowMillis() + millis;
            for (int left = MAX_STEPS; left > 0 && lab.nextDueMillis() <= end; left--) {
                fire(free);
            }
        }

        ApiResponse send(String method, String path, String type, String body) {
            ApiRequest request = new ApiRequest(
                    method,
                    path,
                    Map.of("fieldManager", "test"),
                    Map.of("content-type", type),
                    null,
                    Bytes.utf8(body),
                    UserInfo.ADMIN);
            ApiResponse[] response = new ApiResponse[1];
            step(
                    method + " " + type,
                    0,
                    () -> response[0] = lab.apply(new Input.KubernetesWrite(Actor.ADMIN, request)));
            return response[0];
        }

        private void fire(long unpaid) {
            step("step " + ++steps, unpaid, () -> lab.runUntil(lab.nextDueMillis(), 1));
            lab.drainEvents();
            for (CommandUpdate update : lab.drainOutput()) {
                if (update instanceof CommandUpdate.Output printed) {
                    output = Texts.tail(output + printed.bytes().text(), 200);
                }
            }
        }

        void step(String name, long unpaid, Runnable step) {
            long chargedBefore = lab.store().meter().charged();
            long doneBefore = tally.getAsLong();
            Tally.allow(RUNAWAY);
            try {
                step.run();
            } finally {
                Tally.allow(Long.MAX_VALUE / 2);
            }
            long done = tally.getAsLong() - doneBefore;
            long charged = lab.store().meter().charged() - chargedBefore;
            long allowed = FREE + unpaid + TOLERANCE * charged;
            most = Math.max(most, charged);
            sum += charged;
            if ((double) done / allowed > (double) worst.done() / worst.allowed()) {
                worst = new Worst(name, done, charged, allowed, 0, "");
            }
        }

        Worst result() {
            return new Worst(
                    worst.step(), worst.done(), worst.charged(), worst.allowed(), most, Texts.tail(output, 200));
        }
    }
}
