package dev.kubesim.engine.shell;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.files.Mount;
import dev.kubesim.engine.shell.process.Channel;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.Owner;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.ProcessListener;
import dev.kubesim.engine.shell.process.States;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.process.UserlandSpec;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.terminal.CommandExit;
import dev.kubesim.engine.shell.terminal.CommandRequest;
import dev.kubesim.engine.shell.terminal.OutputChunk;
import dev.kubesim.engine.shell.terminal.Terminals;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/** A shell on a kernel of its own, with no cluster. */
final class Bench {
    static final String CONTAINER = "box";

    record Result(String stdout, String stderr, int exitCode) {}

    final List<CommandExit> exits = new ArrayList<>();
    final List<String> containerEvents = new ArrayList<>();
    private final List<OutputChunk> output = new ArrayList<>();
    private final boolean restoresAtEveryStep;
    Kernel kernel = Kernel.start(Settings.withSeed(1));
    Shell shell = wire(kernel);

    Bench(boolean restoresAtEveryStep) {
        this.restoresAtEveryStep = restoresAtEveryStep;
        shell.bootstrap();
    }

    Terminals terminals() {
        return shell.terminals();
    }

    Result run(String script) {
        return finish(terminals().start(CommandRequest.of(script)));
    }

    /** Moves the clock on until the command ends. */
    Result finish(long commandId) {
        while (terminals().isRunning(commandId)) {
            step();
        }
        CommandExit exit = Lists.reverse(exits).stream()
                .filter(each -> each.commandId() == commandId)
                .findFirst()
                .orElseThrow();
        return new Result(written(commandId, Channel.STDOUT), written(commandId, Channel.STDERR), exit.exitCode());
    }

    void advance(long millis) {
        long until = kernel.now() + millis;
        while (kernel.timeline().nextDueMillis() <= until) {
            step();
        }
        kernel.timeline().skipTo(until);
    }

    String written(long commandId, Channel channel) {
        output.addAll(terminals().drainOutput());
        return output.stream()
                .filter(chunk -> chunk.commandId() == commandId && chunk.channel() == channel)
                .map(chunk -> chunk.bytes().text())
                .collect(Collectors.joining());
    }

    ProcessId startContainer(List<Mount> mounts, boolean readOnlyRoot, String script) {
        shell.userlands()
                .create(
                        CONTAINER,
                        new UserlandSpec(UserlandSpec.Kind.CONTAINER, "pod", "busybox", mounts, readOnlyRoot));
        return shell.processes()
                .start(Launch.of("sh", "-c", script).on(CONTAINER).asInit(), new Owner("test", "main"));
    }

    private void step() {
        kernel.timeline().fireNext();
        if (restoresAtEveryStep) {
            output.addAll(terminals().drainOutput());
            String digest = kernel.digest();
            kernel = Kernel.restore(kernel.snapshot());
            shell = wire(kernel);
            assertThat(kernel.digest()).isEqualTo(digest);
        }
    }

    private Shell wire(Kernel on) {
        Shell wired = new Shell(on);
        wired.userlands().useImages(image -> BaseImages.EVERYTHING);
        wired.terminals().onExit(exits::add);
        wired.processes().listen("test", new ProcessListener() {
            @Override
            public void onOutput(String tag, Channel channel, Bytes chunk) {
                containerEvents.addAll(Text.lines(chunk.text(), Work.UNCOUNTED));
            }

            @Override
            public void onExit(String tag, ProcessId process, int exitCode) {
                containerEvents.add(tag + " exited with " + exitCode);
            }
        });
        wired.programs()
                .register(
                        "enter",
                        "Run a command in the container",
                        States.keeping(States.nestedIn(Bench.class), Bench::enter));
        on.followQuota(() -> 256 << 20);
        on.finishWiring();
        return wired;
    }

    @Stored("entered")
    private record Entered(ProcessId child) {}

    /** Does what {@code kubectl exec} does. */
    private static Step enter(Context context) {
        ProcessId child = context.state(Entered.class).map(Entered::child).orElseGet(() -> {
            Launch launch = Launch.of(context.arguments()).on(CONTAINER);
            return context.children().spawn(context.hasTty() ? launch.withTty() : launch);
        });
        OptionalInt exitCode = context.children().takeExitCode(child);
        return exitCode.isPresent()
                ? Step.exit(exitCode.getAsInt())
                : Step.await(Wait.child(child), new Entered(child));
    }
}
