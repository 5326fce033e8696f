package dev.kubesim.engine.node.runtime;

import com.google.common.collect.ImmutableList;
import dev.kubesim.engine.node.image.Behavior;
import dev.kubesim.engine.node.image.Image;
import dev.kubesim.engine.node.image.Template;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Mount;
import dev.kubesim.engine.shell.files.MountTable;
import dev.kubesim.engine.shell.files.Volumes;
import dev.kubesim.engine.shell.interpreter.ShellProgram;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Program;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Acts out one of an image's programs, as its {@link Behavior} describes. */
final class ImageProgram implements Program {
    static final String NAME = "image-program";
    private static final List<Signal> STOP_SIGNALS = List.of(Signal.TERM, Signal.INT, Signal.QUIT);
    private static final int NOT_SIMULATED_EXIT_CODE = 2;

    private final Inventory inventory;
    private final Accounting accounting;
    private final Ports ports;

    ImageProgram(Inventory inventory, Accounting accounting, Ports ports) {
        this.inventory = inventory;
        this.accounting = accounting;
        this.ports = ports;
    }

    @Override
    public Step run(Context context) {
        ContainerRun run = inventory
                .running(context.userland())
                .orElseThrow(() -> new BadInputException("it runs only in its container"));
        Task task = run.task(context.id().pid()).orElse(null);
        return task == null ? start(context, run) : carryOn(context, new TaskView(inventory, run, task));
    }

    @Override
    public void ended(ProcessId process) {
        inventory
                .running(process.userland())
                .ifPresent(run -> run.task(process.pid()).ifPresent(task -> {
                    run.tasks = run.tasks.stream()
                            .filter(other -> other.pid != task.pid)
                            .toList();
                    changed(run);
                }));
    }

    private Step start(Context context, ContainerRun run) {
        Image image = inventory.registry.get(run.image);
        Task task = new Task();
        task.program = image.programFor(context.name());
        Behavior behavior = image.chooseBehavior(
                        task.program, context.arguments(), inventory.registry.searchesOf(image))
                .orElse(null);
        if (behavior == null) {
            context.stderr().println("kubesim: " + context.name() + " is not simulated with these arguments");
            return Step.exit(NOT_SIMULATED_EXIT_CODE);
        }
        task.behavior = behavior.name();
        if (behavior.isScript()) {
            String script = behavior.script().replace("{{version}}", image.version());
            return Step.replaceWith(Launch.of(ImmutableList.<String>builder()
                            .add("sh", "-c", script, context.name())
                            .addAll(context.arguments())
                            .build())
                    .running(ShellProgram.NAME));
        }
        TaskView view = new TaskView(inventory, run, task);
        TaskSetup.configure(context, view);
        Optional<TaskSetup.Complaint> complaint = TaskSetup.check(context, view, ports);
        if (complaint.isPresent()) {
            context.stderr().print(complaint.get().message());
            return Step.exit(complaint.get().exitCode());
        }
        if (behavior.stop() != null) {
            STOP_SIGNALS.forEach(context::trap);
        }
        if (!behavior.configuration().isEmpty()) {
            context.trap(Signal.HUP);
        }
        run.tasks = ImmutableList.<Task>builder().addAll(run.tasks).add(task).build();
        print(context, view, behavior.logs());
        accounting.reconsider(run);
        return carryOn(context, view);
    }

    private Step carryOn(Context context, TaskView view) {
        Task task = view.task();
        Behavior behavior = view.behavior();
        long now = context.now();
        Behavior.Ending stop = behavior.stop();
        if (context.peekSignal().filter(Signal.HUP::equals).isPresent()) {
            context.takeSignal();
            TaskSetup.load(context, view);
            changed(view.run());
        }
        if (context.takeSignal().isPresent() && stop != null && task.stage != Task.Stage.STOPPING) {
            task.stage = Task.Stage.STOPPING;
            task.stopAtMillis = view.timeAfter(now, stop.afterSeconds());
            changed(view.run());
        }
        if (stop != null && task.stage == Task.Stage.STOPPING) {
            return now < task.stopAtMillis ? Step.await(Wait.until(task.stopAtMillis)) : end(context, view, stop);
        }
        if (now < task.readyAtMillis) {
            return Step.await(Wait.until(task.readyAtMillis));
        }
        if (task.stage == Task.Stage.STARTING) {
            task.stage = Task.Stage.LISTENING;
            print(context, view, behavior.readyLogs());
            changed(view.run());
        } else {
            inventory.tell(listener -> listener.onAnswersChange(view.run().podUid));
        }
        Behavior.Ending exit = behavior.exit();
        long exitAtMillis = exit == null ? Long.MAX_VALUE : view.timeAfter(task.readyAtMillis, exit.afterSeconds());
        return exit != null && now >= exitAtMillis
                ? end(context, view, exit)
                : Step.await(Wait.until(exitAtMillis).or(nextChange(context, view)));
    }

    /** Its answers change when a route's time comes, and when the files that it serves do. */
    private static Wait nextChange(Context context, TaskView view) {
        Wait wait = Wait.FOREVER;
        for (Behavior.Port port : view.behavior().ports()) {
            for (Behavior.Route route : port.routes()) {
                long atMillis = view.timeAfter(view.task().readyAtMillis, route.afterSeconds());
                wait = atMillis > context.now() ? wait.or(Wait.until(atMillis)) : wait;
                wait = route.files().isEmpty()
                        ? wait
                        : wait.or(Wait.topics(volumesUnder(context, view.path(route.files()))));
            }
        }
        return wait;
    }

    private static List<String> volumesUnder(Context context, String folder) {
        return Stream.concat(
                        Stream.of(MountTable.rootVolume(context.userland())),
                        context.files().mounts().stream()
                                .filter(mount -> FilePaths.isWithin(folder, mount.path())
                                        || FilePaths.isWithin(mount.path(), folder))
                                .map(Mount::volume))
                .map(Volumes::topic)
                .toList();
    }

    private Step end(Context context, TaskView view, Behavior.Ending ending) {
        print(context, view, ending.logs());
        ended(context.id());
        return Step.exit(ending.code());
    }

    private void changed(ContainerRun run) {
        accounting.reconsiderPrograms(run);
        inventory.tell(listener -> listener.onAnswersChange(run.podUid));
    }

    /** The container's own first process writes straight to the log, where replicas can share the text. */
    private void print(Context context, TaskView view, Template text) {
        if (context.id().pid() == 1 && !text.isEmpty()) {
            inventory.log(view.run(), text.with(view::value).text(), true);
        } else {
            context.stdout().print(view.expand(text));
        }
    }
}
