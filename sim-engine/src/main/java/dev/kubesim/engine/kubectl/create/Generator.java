package dev.kubesim.engine.kubectl.create;

import com.google.common.base.Ascii;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.schema.Encoder;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.cli.GlobalFlags;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.command.Writes;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.WellKnown;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.stream.Stream;

/** A subcommand of {@code create} that builds one object from its NAME and flags. */
abstract class Generator implements Verb {
    static final List<Flag> FLAGS = Stream.concat(
                    Flags.writing("kubectl-create").stream(), Stream.of(Flags.SAVE_CONFIG, Flags.VALIDATE))
            .toList();

    private final Kind<?> kind;
    private final CommandUsage usage;

    Generator(Kind<?> kind, CommandUsage usage) {
        this.kind = kind;
        this.usage = usage.with(FLAGS);
    }

    /** Fills in an object that has its kind, its name, and its namespace if one was typed. */
    abstract JsonObject generate(Invocation invocation, Resource blank);

    /** How the server's refusal is introduced, or "" to pass it on as it is. */
    String refusalPrefix() {
        return "failed to create " + Ascii.toLowerCase(kind.name()) + ": ";
    }

    @Override
    public final CommandUsage usage() {
        return usage;
    }

    @Override
    public final Step run(Invocation invocation) {
        JsonObject object = generate(invocation, new Resource(blank(invocation, kind, name(invocation))));
        try {
            invocation.reportTyped(submit(invocation, object), "created");
        } catch (ApiException e) {
            throw refusalPrefix().isEmpty() ? e : new BadInputException(refusalPrefix() + e.getMessage(), e);
        }
        return invocation.done();
    }

    static String name(Invocation invocation) {
        List<String> names = invocation.arguments().beforeDash();
        if (names.size() != 1) {
            throw invocation.usageError("exactly one NAME is required, got " + names.size());
        }
        return names.get(0);
    }

    static JsonObject blank(Invocation invocation, Kind<?> kind, String name) {
        return kind.newObject(new ObjectKey(kind.isNamespaced() ? invocation.text(GlobalFlags.NAMESPACE) : "", name));
    }

    /** Creates the object in the form that Kubernetes' own types give it, with {@code status: {}} and the like. */
    static JsonObject submit(Invocation invocation, JsonObject object) {
        Item item = invocation.itemOf(object).normalized();
        JsonObject typed = invocation.writes().recorded(item.json());
        if (invocation.isOn(Flags.SAVE_CONFIG)) {
            typed = Writes.annotated(typed, WellKnown.LAST_APPLIED, Encoder.compact(typed) + "\n");
        }
        return invocation.writes().create(item.with(typed));
    }
}
