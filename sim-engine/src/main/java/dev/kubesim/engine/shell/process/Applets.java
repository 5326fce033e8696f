package dev.kubesim.engine.shell.process;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSortedMap;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;

/** The programs that BusyBox is. */
public final class Applets {
    /** By name, the folder that each belongs in. */
    public static final ImmutableSortedMap<String, String> FOLDERS =
            folders(YamlText.resource(Applets.class, "applets.yaml"));

    private Applets() {}

    public static boolean exists(String name) {
        return FOLDERS.containsKey(name);
    }

    /** The registered program that runs it, if we have one. */
    public static String programOf(String name) {
        return name.equals("sh") ? "ash" : name;
    }

    private static ImmutableSortedMap<String, String> folders(JsonObject table) {
        ImmutableSortedMap.Builder<String, String> folders = ImmutableSortedMap.naturalOrder();
        table.forEach(
                (folder, names) -> Splitter.on(' ').split(names.asText()).forEach(name -> folders.put(name, folder)));
        return folders.buildOrThrow();
    }
}
