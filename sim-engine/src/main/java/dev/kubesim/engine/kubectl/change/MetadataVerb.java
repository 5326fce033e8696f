package dev.kubesim.engine.kubectl.change;

import com.google.common.collect.Maps;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Selection;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.command.Writes;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** What {@code label} and {@code annotate} share: setting and removing the keys of one map in the metadata. */
abstract class MetadataVerb implements Verb {
    static final Flag OVERWRITE = Flag.bool("overwrite", "Allow a key that has a value to get another.");
    private static final Flag LIST = Flag.bool("list", "Show what there is, and change nothing.");

    private final String subject;
    private final CommandUsage usage;

    /** @param subject "label" or "annotation" */
    MetadataVerb(String name, String subject, String... examples) {
        this.subject = subject;
        this.usage = CommandUsage.of(
                        name,
                        "(TYPE NAME... | TYPE/NAME... | -f FILE) KEY=VALUE... [KEY-]...",
                        "Set or remove the " + subject + "s of objects")
                .withExamples(examples)
                .with(Flags.FILES)
                .with(Flags.writing("kubectl-" + name))
                .with(
                        OVERWRITE,
                        LIST,
                        Flags.ALL,
                        Flags.ALL_NAMESPACES,
                        Flags.SELECTOR,
                        Flags.FIELD_SELECTOR,
                        Flags.LOCAL,
                        Flags.RESOURCE_VERSION,
                        Flags.RECORD);
    }

    abstract void checkValue(String key, String value);

    /** The error for keys that would be overwritten, given one sentence for each. */
    abstract String refusal(List<String> clashes);

    /** What to say was done. */
    abstract String operation(Invocation invocation, JsonObject before, JsonObject after, List<String> removals);

    @Override
    public final CommandUsage usage() {
        return usage;
    }

    @Override
    public final Step run(Invocation invocation) {
        Assignments assignments = Assignments.of(invocation.operands(), subject);
        Map<String, String> values = assignments.values();
        values.forEach(this::checkValue);
        assignments.requireResources(invocation);
        if (assignments.removals().stream().anyMatch(values::containsKey)) {
            throw new BadInputException("can not both modify and remove a " + subject + " in the same command");
        } else if (assignments.changes().isEmpty() && !invocation.isOn(LIST)) {
            throw new BadInputException("at least one " + subject + " update is required");
        }
        Selection selection = Selection.of(invocation, assignments.resources());
        if (invocation.has(Flags.RESOURCE_VERSION) && !selection.isSingle()) {
            throw new BadInputException("--resource-version may only be used with a single resource");
        }
        invocation
                .stages()
                .forEach(selection.fetch(), item -> update(invocation, item, assignments, selection.isSingle()));
        return invocation.done();
    }

    private void update(Invocation invocation, Item item, Assignments assignments, boolean isAlone) {
        JsonObject before = item.metadata().object(subject + "s");
        JsonObject values = JsonObject.copyOf(assignments.values());
        invocation.context().charge(300L * (assignments.changes().size() + before.size()));
        Set<String> removals = new TreeSet<>(assignments.removals());
        List<String> clashes = values.keys().stream()
                .filter(key ->
                        before.has(key) && !before.get(key).equals(values.get(key)) && !key.equals(Writes.CHANGE_CAUSE))
                .map(key -> "'" + key + "' already has a value (" + before.string(key) + ")")
                .toList();
        if (!clashes.isEmpty() && !invocation.isOn(OVERWRITE)) {
            throw new BadInputException(refusal(clashes));
        }
        JsonObject after =
                JsonObject.copyOf(Maps.filterKeys(before.withAll(values).toMap(), key -> !removals.contains(key)));
        JsonObject changed = item.json().with("metadata", item.metadata().withUnlessEmpty(subject + "s", after));
        String operation = operation(invocation, before, after, assignments.removals());
        JsonObject result =
                assignments.changes().isEmpty() ? changed : invocation.writes().change(item, changed);
        if (!invocation.isOn(LIST)) {
            invocation.report(result, operation);
            return;
        } else if (!isAlone) {
            invocation.remark("Listing " + subject + "s for " + item.kind() + "."
                    + item.type().group() + "/" + item.name() + ":");
        }
        after.forEach((key, value) -> invocation.println((isAlone ? "" : " ") + key + "=" + value.asText()));
    }
}
