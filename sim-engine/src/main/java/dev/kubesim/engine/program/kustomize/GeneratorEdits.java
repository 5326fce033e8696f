package dev.kubesim.engine.program.kustomize;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.kubesim.engine.kubectl.cli.Arguments;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.kustomize.Kustomizer;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.program.kustomize.Subcommand.Call;
import dev.kubesim.engine.text.GoStrings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The edits of a kustomization's generators.
 *
 * @param kind "ConfigMap" or "Secret"
 */
record GeneratorEdits(String kind, String field) {
    private static final String BAD_FLAGS = "failed to validate flags: ";
    private static final Flag FILES = Flag.list("from-file", "[KEY=]PATH of a file to take a value from.");
    private static final Flag LITERALS = Flag.repeated("from-literal", "KEY=VALUE.");
    private static final Flag ENVIRONMENT = Flag.text("from-env-file", "A file of KEY=VALUE lines.");
    private static final Flag PLAIN_NAME = Flag.bool("disableNameSuffixHash", "Put no hash after the name.");
    private static final Flag NAMESPACE = Flag.text("namespace", "The one that it is in.");
    private static final Flag NEW_NAMESPACE = Flag.text("new-namespace", "The one to move it to.");
    private static final Flag BEHAVIOR = Flag.text("behavior", "create, or merge or replace a base's.");
    private static final Flag TYPE = Flag.text("type", "The Secret's.").byDefault("Opaque");

    static final List<Subcommand> COMMANDS = Stream.concat(
                    new GeneratorEdits("ConfigMap", "configMapGenerator").commands(BEHAVIOR),
                    new GeneratorEdits("Secret", "secretGenerator").commands(TYPE))
            .toList();

    private Stream<Subcommand> commands(Flag own) {
        return Stream.of(
                new Subcommand(
                        "edit add " + noun(),
                        "NAME",
                        "Generate a " + kind + ", or add to one",
                        this::add,
                        FILES,
                        LITERALS,
                        ENVIRONMENT,
                        PLAIN_NAME,
                        NAMESPACE,
                        own),
                new Subcommand(
                        "edit set " + noun(),
                        "NAME",
                        "Change a " + kind + "'s literals",
                        this::set,
                        LITERALS,
                        NAMESPACE,
                        NEW_NAMESPACE),
                new Subcommand("edit remove " + noun(), "NAME[,...]", "Remove " + kind + "s", this::remove, NAMESPACE));
    }

    private String noun() {
        return Ascii.toLowerCase(kind);
    }

    private void add(Call call) {
        Arguments arguments = call.arguments();
        List<String> files = Subcommand.during("failed to expand file source", () -> filesOf(call));
        String name = call.oneOperand(BAD_FLAGS + "name must be specified once");
        boolean hasValues = !files.isEmpty() || arguments.has(LITERALS);
        Subcommand.require(
                hasValues != arguments.has(ENVIRONMENT),
                BAD_FLAGS
                        + (hasValues
                                ? "from-env-file cannot be combined with from-file or from-literal"
                                : "at least from-env-file, or from-file or from-literal must be set"));
        Subcommand.require(
                List.of("", "create", "merge", "replace").contains(arguments.text(BEHAVIOR)),
                BAD_FLAGS + "invalid behavior: must be one of \"create\", \"merge\", or \"replace\"");
        change(call, entries -> {
            if (indexOf(name, entries, call) < 0) {
                entries.add(JsonObject.of("name", name, "type", arguments.accepts(TYPE) ? arguments.text(TYPE) : null)
                        .withUnlessEmpty("namespace", arguments.text(NAMESPACE)));
            }
            int index = indexOf(name, entries, call);
            JsonObject entry = KustomizationFile.appended(entries.get(index), "literals", arguments.list(LITERALS));
            entry = KustomizationFile.appended(entry, "files", files);
            entry = KustomizationFile.appended(entry, "envs", arguments.list(ENVIRONMENT));
            if (arguments.isOn(PLAIN_NAME)) {
                entry = entry.with("options", JsonObject.of("disableNameSuffixHash", true));
            }
            entry = arguments.has(BEHAVIOR) ? entry.withUnlessEmpty("behavior", arguments.text(BEHAVIOR)) : entry;
            entries.set(index, Kustomizer.checkGenerator(call.context(), entry));
        });
    }

    private void set(Call call) {
        Arguments arguments = call.arguments();
        String name = call.oneOperand(BAD_FLAGS + "name must be specified once");
        Subcommand.require(
                arguments.has(LITERALS) || arguments.has(NEW_NAMESPACE),
                BAD_FLAGS + "at least one of [--from-literal, --new-namespace] must be specified");
        change(call, entries -> {
            int index = indexOf(name, entries, call);
            Subcommand.require(
                    index >= 0,
                    "could not set new " + kind + " value: unable to find " + kind + " with name "
                            + GoStrings.quote(name));
            JsonObject entry = entries.get(index);
            if (arguments.has(LITERALS)) {
                entry = entry.with("literals", updated(entry.strings("literals"), arguments.list(LITERALS)));
            }
            entry = arguments.has(NEW_NAMESPACE) ? entry.with("namespace", arguments.text(NEW_NAMESPACE)) : entry;
            entries.set(index, Kustomizer.checkGenerator(call.context(), entry));
        });
    }

    private static List<String> updated(List<String> literals, List<String> changes) {
        String failure = "failed to update literal sources: ";
        for (String literal : Iterables.concat(literals, changes)) {
            Subcommand.require(
                    CharMatcher.is('=').countIn(literal) == 1,
                    failure + "failed to update resource: invalid format: literal values must be specified in the"
                            + " key=value format");
        }
        Map<String, String> byKey = new LinkedHashMap<>();
        literals.forEach(literal -> byKey.put(Cut.at('=', literal).before(), literal));
        for (String literal : changes) {
            String key = Cut.at('=', literal).before();
            Subcommand.require(byKey.put(key, literal) != null, failure + "key '" + key + "' not found in resource");
        }
        return List.copyOf(byKey.values());
    }

    private void change(Call call, Consumer<List<JsonObject>> change) {
        KustomizationFile file = Subcommand.during("failed to load kustomization file", call::file);
        JsonObject json = Subcommand.during("failed to read kustomization file", file::read);
        List<JsonObject> entries = new ArrayList<>(json.objects(field));
        file.write(Subcommand.during("failed to create " + noun(), () -> {
            change.accept(entries);
            return json.with(field, entries);
        }));
    }

    private void remove(Call call) {
        call.someOperands("at least one " + noun() + " name must be specified");
        String names = call.oneOperand("too many arguments: [" + String.join(" ", call.operands())
                + "]; to provide multiple " + noun() + "s to remove, please separate " + noun() + " names by commas");
        KustomizationFile file = Subcommand.during("could not read kustomization file", call::file);
        JsonObject json = Subcommand.during("could not read kustomization file contents", file::read);
        List<JsonObject> entries = new ArrayList<>(json.objects(field));
        List<String> missing = new ArrayList<>();
        for (String name : Splitter.on(',').split(names)) {
            if (!entries.removeIf(entry -> isNamed(entry, name, call))) {
                missing.add(name);
            }
        }
        Subcommand.require(
                entries.size() < json.array(field).size(),
                "no specified " + noun() + "(s) were found in the " + KustomizationFile.USUAL_NAME + " file");
        missing.forEach(name -> call.log(noun() + " " + name + " doesn't exist in kustomization file"));
        file.write(json.with(field, entries));
    }

    private static List<String> filesOf(Call call) {
        List<String> files = new ArrayList<>();
        for (String source : call.arguments().list(FILES)) {
            Cut pair = Cut.at('=', source);
            String pattern = pair.found() ? pair.after() : source;
            List<String> paths = call.glob(pattern);
            if (paths.isEmpty()) {
                call.log(pattern + " has no match");
            }
            Subcommand.require(
                    !pair.found() || paths.size() == 1,
                    "'pattern '" + source + "' catches files [" + String.join(" ", paths) + "], should catch only one");
            paths.forEach(path -> files.add(pair.found() ? pair.before() + "=" + path : path));
        }
        return files;
    }

    private static int indexOf(String name, List<JsonObject> entries, Call call) {
        return Iterables.indexOf(entries, entry -> isNamed(entry, name, call));
    }

    private static boolean isNamed(JsonObject entry, String name, Call call) {
        call.context().charge(200);
        String namespace = call.arguments().text(NAMESPACE);
        return entry.string("name").equals(name)
                && entry.string("namespace", "default").equals(namespace.isEmpty() ? "default" : namespace);
    }
}
