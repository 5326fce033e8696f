package dev.kubesim.engine.kubectl.change;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.PodSpecs;
import dev.kubesim.engine.kubectl.command.Selection;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.SavedText;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** {@code kubectl set env}. */
public final class SetEnv implements Verb {
    private static final Flag ENV = Flag.repeated("env,e", "NAME=value, or - to read such lines from standard input.");
    private static final Flag FROM = Flag.text("from", "Take the variables from configmap/NAME or secret/NAME.");
    private static final Flag KEYS = Flag.list("keys", "With --from, only these keys.");
    private static final Flag PREFIX = Flag.text("prefix", "Put this before each variable's name.");
    private static final Flag LIST = Flag.bool("list", "Show the variables, and change nothing.");
    private static final Flag RESOLVE = Flag.bool("resolve", "With --list, show the values in ConfigMaps and Secrets.");
    private static final Flag OVERWRITE = Flag.bool("overwrite", "Allow a variable that has a value to get another.")
            .byDefault("true");
    private static final CharMatcher IN_A_NAME =
            CharMatcher.inRange('A', 'Z').or(CharMatcher.inRange('0', '9')).or(CharMatcher.is('_'));

    private static final CommandUsage USAGE = Setting.usage(
                    "env", "NAME=VALUE... [NAME-]...", "Change or list the environment variables of containers")
            .withExamples("deployment/web MODE=fast", "deployment/web --from=secret/db", "deployment/web --list")
            .with(ENV, FROM, KEYS, PREFIX, LIST, RESOLVE, OVERWRITE, Setting.CONTAINERS);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        Assignments operands = Assignments.of(invocation.operands(), "environment");
        List<String> changes = Stream.concat(invocation.list(ENV).stream(), operands.changes().stream())
                .flatMap(change -> change.equals("-")
                        ? SavedText.decode(invocation.stdin())
                                .lines()
                                .map(line -> Cut.at('#', line).before().strip())
                                .filter(line -> line.contains("="))
                        : Stream.of(change))
                .toList();
        operands.requireResources(invocation);
        Assignments assignments = Assignments.of(changes, "environment");
        if (!assignments.resources().isEmpty()) {
            throw new BadInputException(
                    "environment variables must be of the form key=value and can only contain letters, numbers, and underscores");
        } else if (invocation.has(KEYS) && !invocation.has(FROM)) {
            throw new BadInputException("when specifying --keys, a configmap or secret must be provided with --from");
        }
        List<JsonObject> variables = new ArrayList<>();
        assignments
                .values()
                .forEach((name, value) ->
                        variables.add(JsonObject.of("name", name).withUnlessEmpty("value", value)));
        variables.addAll(references(invocation));
        variables.replaceAll(variable -> variable.with("name", invocation.text(PREFIX) + variable.string("name")));
        invocation
                .stages()
                .forEach(
                        Selection.of(invocation, operands.resources()).fetch(),
                        item -> update(invocation, item, variables, assignments.removals()));
        return invocation.done();
    }

    private static List<JsonObject> references(Invocation invocation) {
        if (!invocation.has(FROM)) {
            return List.of();
        }
        Cut from = Cut.at('/', invocation.text(FROM));
        Kind<?> kind = invocation.discovery().resource(from.before()).kind();
        if (!kind.equals(Kinds.SECRET) && !kind.equals(Kinds.CONFIG_MAP)) {
            throw new BadInputException("unsupported resource specified in --from");
        }
        List<JsonObject> variables = new ArrayList<>();
        for (String key : invocation
                .client()
                .get(kind, new ObjectKey(invocation.namespace(), from.after()))
                .object("data")
                .keys()) {
            if (!invocation.has(KEYS) || invocation.list(KEYS).contains(key)) {
                String name = IN_A_NAME.negate().replaceFrom(Ascii.toUpperCase(key), '_');
                if (!name.equals(key)) {
                    invocation.remark("Warning: key " + key + " transferred to " + name);
                }
                JsonObject reference = JsonObject.of("name", from.after(), "key", key);
                variables.add(JsonObject.of(
                        "name",
                        name,
                        "valueFrom",
                        JsonObject.of(kind.equals(Kinds.SECRET) ? "secretKeyRef" : "configMapKeyRef", reference)));
            }
        }
        variables.sort(Comparator.comparing(variable -> variable.string("name")));
        return variables;
    }

    private static void update(Invocation invocation, Item item, List<JsonObject> variables, List<String> removals) {
        JsonObject changed = Setting.updateContainers(
                item,
                container -> Setting.isChosen(invocation, container)
                        ? container.withUnlessEmpty(
                                "env", merged(invocation, item, container.objects("env"), variables, removals))
                        : container);
        List<JsonObject> chosen = Setting.allContainers(PodSpecs.of(item.with(changed))).stream()
                .filter(container -> Setting.isChosen(invocation, container))
                .toList();
        if (chosen.isEmpty()) {
            invocation.remark("Warning: " + item.kind() + "/" + item.name() + " does not have any containers matching "
                    + GoStrings.quote(invocation.text(Setting.CONTAINERS)));
        } else if (invocation.isOn(LIST)) {
            for (JsonObject container : chosen) {
                invocation.println("# " + item.kind() + " " + item.name() + ", container " + container.string("name"));
                container.objects("env").forEach(variable -> invocation.println(line(invocation, item, variable)));
            }
        } else {
            Setting.submit(invocation, item, changed, "env updated", "failed to patch env update to pod template: ");
        }
    }

    private static List<JsonObject> merged(
            Invocation invocation,
            Item item,
            List<JsonObject> present,
            List<JsonObject> variables,
            List<String> removals) {
        Map<String, JsonObject> byName = new LinkedHashMap<>();
        present.forEach(variable -> byName.put(variable.string("name"), variable));
        for (JsonObject variable : variables) {
            JsonObject old = byName.put(variable.string("name"), variable);
            if (old != null && !old.equals(variable) && !invocation.isOn(OVERWRITE)) {
                throw new BadInputException(item.reference() + " '" + old.string("name") + "' already has a value ("
                        + old.string("value") + "), and --overwrite is false");
            }
        }
        removals.forEach(byName::remove);
        return List.copyOf(byName.values());
    }

    private static String line(Invocation invocation, Item item, JsonObject variable) {
        String name = variable.string("name");
        JsonObject from = variable.object("valueFrom");
        boolean isSecret = from.has("secretKeyRef");
        JsonObject reference = from.object(isSecret ? "secretKeyRef" : "configMapKeyRef");
        if (from.isEmpty()) {
            return name + "=" + variable.string("value");
        } else if (reference.isEmpty()) {
            return "# " + name + " from "
                    + (from.has("fieldRef")
                            ? "field path " + from.object("fieldRef").string("fieldPath")
                            : "resource field "
                                    + from.object("resourceFieldRef").string("resource"));
        } else if (!invocation.isOn(RESOLVE)) {
            return "# " + name + " from " + (isSecret ? "secret " : "configmap ") + reference.string("name") + ", key "
                    + reference.string("key");
        }
        String value = invocation
                .client()
                .get(
                        isSecret ? Kinds.SECRET : Kinds.CONFIG_MAP,
                        new ObjectKey(item.namespace(), reference.string("name")))
                .object("data")
                .string(reference.string("key"));
        return name + "=" + (isSecret ? new String(Base64.getMimeDecoder().decode(value), UTF_8) : value);
    }
}
