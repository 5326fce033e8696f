package dev.kubesim.engine.kubectl.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.base.Utf8;
import com.google.common.hash.Hashing;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.kubectl.client.LocalFiles;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.GoStrings;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Gathers the keys and values of a ConfigMap or a Secret from literals, files and environment files. */
public final class Entries {
    private static final int HASH_LENGTH = 10;

    private final Context context;
    private final Resource owner;
    private final SortedMap<String, Bytes> values = new TreeMap<>();

    /** @param owner the object that they are for, with its kind and name */
    public Entries(Context context, Resource owner) {
        this.context = context;
        this.owner = owner;
    }

    /** "key=value". */
    public void addLiteral(String source) {
        Cut pair = Cut.at('=', source);
        if (!pair.found() || pair.before().isEmpty()) {
            throw new BadInputException("invalid literal source " + source + ", expected key=value");
        }
        add(pair.before(), Text.encode(pair.after(), context));
    }

    /** "path", "key=path", or a folder whose every file gives a key.  */
    public void addFile(String source) {
        Cut pair = Cut.at('=', source);
        if (pair.found() && pair.before().isEmpty()) {
            throw new BadInputException("key name for file path " + pair.after() + " missing");
        } else if (pair.found() && pair.after().isEmpty()) {
            throw new BadInputException("file path for key name " + pair.before() + " missing");
        } else if (pair.after().contains("=")) {
            throw new BadInputException("key names or file paths cannot contain '='");
        }
        String path = existing(pair.found() ? pair.after() : source);
        if (!context.files().isDirectory(path)) {
            add(pair.found() ? pair.before() : FilePaths.name(path), LocalFiles.read(context, path));
        } else if (pair.found()) {
            throw new BadInputException("cannot give a key name for a directory path");
        } else {
            for (String name : context.files().list(path)) {
                if (context.files().statLink(FilePaths.join(path, name)).isRegular()) {
                    add(name, LocalFiles.read(context, FilePaths.join(path, name)));
                }
            }
        }
    }

    /** Lines of NAME=value. A name alone takes its value from the environment. */
    public void addEnvironmentFile(String path) {
        for (String line : Splitter.on('\n').split(LocalFiles.readText(context, existing(path)))) {
            Cut pair = Cut.at('=', line.stripLeading());
            if (!line.isBlank() && !pair.before().startsWith("#")) {
                add(
                        pair.before(),
                        Bytes.utf8(
                                pair.found()
                                        ? pair.after()
                                        : context.environment().getOrDefault(pair.before(), "")));
            }
        }
    }

    private String existing(String path) {
        if (!path.equals("/dev/stdin") && !context.files().exists(path)) {
            throw new BadInputException("error reading " + path + ": no such file or directory");
        }
        return path;
    }

    public void add(String key, Bytes value) {
        List<String> problems = Format.CONFIG_KEY.problems(key);
        if (!problems.isEmpty()) {
            throw new BadInputException(GoStrings.quote(key)
                    + (isSecret()
                            ? " is not valid key name for a Secret "
                            : " is not a valid key name for a ConfigMap: ")
                    + String.join(",", problems));
        } else if (values.putIfAbsent(key, value) != null) {
            throw new BadInputException(
                    isSecret()
                            ? "cannot add key " + key + ", another key by that name already exists"
                            : "cannot add key " + GoStrings.quote(key)
                                    + ", another key by that name already exists in Data for ConfigMap "
                                    + GoStrings.quote(owner.name()));
        }
    }

    /** The owner with its data. In a ConfigMap, what is not UTF-8 goes under binaryData. */
    public JsonObject fill() {
        Map<String, String> data = new TreeMap<>();
        Map<String, String> binaryData = new TreeMap<>();
        values.forEach((key, value) -> {
            if (!isSecret() && Utf8.isWellFormed(value.toArray())) {
                data.put(key, value.text());
            } else {
                (isSecret() ? data : binaryData).put(key, Base64.getEncoder().encodeToString(value.toArray()));
            }
        });
        return owner.json().withUnlessEmpty("data", data).withUnlessEmpty("binaryData", binaryData);
    }

    private boolean isSecret() {
        return owner.kind().equals(Kinds.SECRET.name());
    }

    /** The suffix that makes a name change with the content. Some characters are swapped so that it spells no words. */
    public static String hash(JsonObject object, String name, Json data) {
        boolean isSecret = object.string("kind").equals(Kinds.SECRET.name());
        JsonObject identity = JsonObject.of(
                        "kind",
                        object.get("kind"),
                        "name",
                        name,
                        "data",
                        data,
                        "type",
                        isSecret ? object.string("type") : null)
                .withUnlessEmpty("binaryData", object.get("binaryData"))
                .withUnlessEmpty("stringData", object.get("stringData"));
        return Hashing.sha256()
                .hashString(identity.toString(), UTF_8)
                .toString()
                .substring(0, HASH_LENGTH)
                .replace('0', 'g')
                .replace('1', 'h')
                .replace('3', 'k')
                .replace('a', 'm')
                .replace('e', 't');
    }
}
