package dev.kubesim.engine.kubectl.create;

import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.data.Entries;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;

/** The flags that give a ConfigMap or a Secret its content. */
final class DataFlags {
    static final Flag APPEND_HASH = Flag.bool("append-hash", "Add a hash of the content to the name.");
    static final Flag FROM_FILE = Flag.list("from-file", "A file, KEY=FILE, or a folder whose files each give a key.");
    private static final Flag FROM_LITERAL = Flag.repeated("from-literal", "KEY=VALUE. May be repeated.");
    private static final Flag FROM_ENV_FILE = Flag.list("from-env-file", "A file with a KEY=VALUE on each line.");
    static final List<Flag> ALL = List.of(APPEND_HASH, FROM_FILE, FROM_LITERAL, FROM_ENV_FILE);

    private DataFlags() {}

    static JsonObject fill(Invocation invocation, JsonObject object) {
        if (invocation.has(FROM_ENV_FILE) && (invocation.has(FROM_FILE) || invocation.has(FROM_LITERAL))) {
            throw new BadInputException("from-env-file cannot be combined with from-file or from-literal");
        }
        Entries entries = new Entries(invocation.context(), new Resource(object));
        invocation.list(FROM_FILE).forEach(entries::addFile);
        invocation.list(FROM_LITERAL).forEach(entries::addLiteral);
        invocation.list(FROM_ENV_FILE).forEach(entries::addEnvironmentFile);
        return named(invocation, entries.fill());
    }

    static JsonObject named(Invocation invocation, JsonObject object) {
        String name = new Resource(object).name();
        return invocation.isOn(APPEND_HASH)
                ? object.update(
                        "metadata",
                        metadata ->
                                metadata.with("name", name + "-" + Entries.hash(object, name, object.object("data"))))
                : object;
    }
}
