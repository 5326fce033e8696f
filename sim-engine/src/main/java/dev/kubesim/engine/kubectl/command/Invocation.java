package dev.kubesim.engine.kubectl.command;

import com.google.common.primitives.Ints;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiServer;
import dev.kubesim.engine.kubectl.cli.Arguments;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.cli.GlobalFlags;
import dev.kubesim.engine.kubectl.client.Client;
import dev.kubesim.engine.kubectl.client.Connection;
import dev.kubesim.engine.kubectl.client.Discovery;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.printers.ObjectPrinter;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Durations;
import dev.kubesim.engine.text.GoStrings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One step of one kubectl command: its arguments, its process, and its way to the cluster. */
public final class Invocation {
    private static final int NANOS_PER_ITEM = 2000;

    private final ApiServer api;
    private final Context context;
    private final String command;
    private final Arguments arguments;
    private final Discovery discovery = new Discovery(this::client);
    private final List<RuntimeException> errors = new ArrayList<>();
    private final Stages stages;
    private final Set<String> warnings = new LinkedHashSet<>();
    private boolean printedYaml;
    private @Nullable Connection connection;
    private @Nullable Client client;
    private @Nullable ObjectPrinter printer;
    private @Nullable Bytes stdin;

    /** @param command its whole name: "kubectl rollout undo" */
    public Invocation(ApiServer api, Context context, String command, Arguments arguments) {
        this.api = api;
        this.context = context;
        this.command = command;
        this.arguments = arguments;
        Progress progress = context.state(Object.class)
                .filter(Progress.class::isInstance)
                .map(Progress.class::cast)
                .orElse(new Progress(List.of(), null, List.of(), false));
        stages = new Stages(
                this,
                progress.stages(),
                !progress.stages().isEmpty() || context.state(Object.class).isEmpty());
        stdin = progress.stdin();
        warnings.addAll(progress.warnings());
        printedYaml = progress.printedYaml();
    }

    public Context context() {
        return context;
    }

    public String command() {
        return command;
    }

    public Arguments arguments() {
        return arguments;
    }

    public List<String> operands() {
        return arguments.operands();
    }

    public boolean has(Flag flag) {
        return arguments.has(flag);
    }

    public boolean isOn(Flag flag) {
        return arguments.isOn(flag);
    }

    public String text(Flag flag) {
        return arguments.text(flag);
    }

    public long number(Flag flag) {
        return arguments.number(flag);
    }

    public List<String> list(Flag flag) {
        return arguments.list(flag);
    }

    /** When a timeout that began with the command ends. With zero, it never does. */
    public long deadline(Flag timeout) {
        String text = text(timeout);
        long millis = Durations.parse(Ints.tryParse(text) == null ? text : text + "s");
        return millis <= 0 ? Long.MAX_VALUE : context.startMillis() + millis;
    }

    /** The phase in which the last step left off; empty on the first. */
    public <S> Optional<S> state(Class<S> type) {
        return context.state(Object.class).filter(Progress.class::isInstance).isPresent()
                ? Optional.empty()
                : context.state(type);
    }

    public Stages stages() {
        return stages;
    }

    /** The state to go on from after a {@link Stages.Pause}. */
    public Progress progress() {
        return new Progress(
                stages.all(), stdin, List.copyOf(warnings), printer == null ? printedYaml : printer.hasPrintedYaml());
    }

    public Connection connection() {
        if (connection == null) {
            connection = Connection.of(context, arguments);
        }
        return connection;
    }

    public String namespace() {
        return connection().namespace();
    }

    /** The namespace to list in: "" with {@code -A}. */
    public String scope() {
        return isOn(Flags.ALL_NAMESPACES) ? "" : namespace();
    }

    public boolean hasExplicitNamespace() {
        return !text(GlobalFlags.NAMESPACE).isEmpty();
    }

    public Client client() {
        if (client == null) {
            client = new Client(api, context, arguments, connection(), warnings);
        }
        return client;
    }

    public Discovery discovery() {
        return discovery;
    }

    /** An object that names its own kind, as an item. */
    public Item itemOf(JsonObject object) {
        String kind = object.string("kind");
        String apiVersion = object.string("apiVersion");
        return new Item(
                discovery
                        .find(apiVersion, kind)
                        .orElseThrow(() -> new BadInputException("no matches for kind " + GoStrings.quote(kind)
                                + " in version " + GoStrings.quote(apiVersion))),
                "",
                object);
    }

    public Writes writes() {
        return new Writes(this);
    }

    public DryRun dryRun() {
        return DryRun.parse(text(Flags.DRY_RUN));
    }

    /** All of standard input. If it has not all come, the step starts again when it has. */
    public Bytes stdin() {
        if (stdin == null) {
            stdin = context.stdin().readToEnd();
        }
        return stdin;
    }

    public void println(String line) {
        if (!stages.isRepeating()) {
            context.stdout().println(line);
        }
    }

    /** A line on standard error. */
    public void remark(String line) {
        if (!stages.isRepeating()) {
            context.stderr().println(line);
        }
    }

    public ObjectPrinter printer() {
        if (printer == null) {
            printer = new ObjectPrinter(context, arguments, List.of());
            if (printedYaml) {
                printer.continueStream();
            }
        }
        return printer;
    }

    /** Says what was done to an object, or shows the object if {@code -o} asks. */
    public void report(JsonObject object, String operation) {
        if (!stages.isRepeating()) {
            printer().print(object, operation + dryRun().suffix(), false);
        }
    }

    /** Shows objects as one List. */
    public void printList(ObjectPrinter printer, List<JsonObject> objects, JsonObject metadata) {
        stages.run(printer.partsOfList(objects, metadata), (part, results) -> part.run());
    }

    /** The same for an object of a Kubernetes type that kubectl built itself. */
    public void reportTyped(JsonObject object, String operation) {
        printer().print(object, operation + dryRun().suffix(), true);
    }

    public BadInputException usageError(String problem) {
        return new BadInputException(problem + "\nSee '" + command + " -h' for help and examples");
    }

    public void requireNoOperands() {
        if (!operands().isEmpty()) {
            throw usageError("Unexpected args: [" + String.join(" ", operands()) + "]");
        }
    }

    /** Notes an error and goes on. All are shown when the step ends, and the command then fails. */
    public void defer(RuntimeException error) {
        context.charge(10_000 + 5L * String.valueOf(error.getMessage()).length());
        errors.add(error);
    }

    /** Does something to each, whatever becomes of the others. */
    public <T> void forEach(List<T> items, Consumer<T> action) {
        for (T item : items) {
            try {
                context.charge(NANOS_PER_ITEM);
                action.accept(item);
            } catch (ApiException | BadInputException e) {
                defer(e);
            }
        }
    }

    public List<RuntimeException> errors() {
        return Collections.unmodifiableList(errors);
    }

    /** The deferred errors, which the caller now reports in its own way. */
    public List<RuntimeException> takeErrors() {
        List<RuntimeException> taken = List.copyOf(errors);
        errors.clear();
        return taken;
    }

    /** Ends the command: well, unless errors were deferred. */
    public Step done() {
        if (!warnings.isEmpty() && isOn(GlobalFlags.WARNINGS_AS_ERRORS)) {
            defer(new BadInputException(
                    warnings.size() + (warnings.size() == 1 ? " warning" : " warnings") + " received"));
        }
        return Step.exit(errors.isEmpty() ? 0 : 1);
    }
}
