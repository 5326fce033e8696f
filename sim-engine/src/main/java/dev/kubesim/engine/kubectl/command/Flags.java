package dev.kubesim.engine.kubectl.command;

import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.printers.ObjectPrinter;
import java.util.List;
import java.util.stream.Stream;

/** Flags that many verbs share, and that the frame acts on for them. */
public final class Flags {
    public static final Flag FILENAME =
            Flag.list("filename,f", "A file or folder of manifests, or - for standard input.");
    public static final Flag KUSTOMIZE = Flag.text("kustomize,k", "A folder with a kustomization to build and use.");
    public static final Flag RECURSIVE =
            Flag.bool("recursive,R", "Also read the folders inside the folder given to -f.");
    public static final List<Flag> FILES = List.of(FILENAME, KUSTOMIZE, RECURSIVE);

    public static final Flag SELECTOR =
            Flag.text("selector,l", "Only objects with these labels: app=web,tier!=cache or 'env in (a,b)'.");
    public static final Flag FIELD_SELECTOR =
            Flag.text("field-selector", "Only objects with these fields: status.phase=Running.");
    public static final Flag ALL = Flag.bool("all", "Every object of the given types in the namespace.");
    public static final Flag ALL_NAMESPACES = Flag.bool("all-namespaces,A", "Look in every namespace.");
    public static final Flag LOCAL = Flag.bool("local", "Work on the file alone, and leave the cluster as it is.");
    public static final Flag SUBRESOURCE =
            Flag.text("subresource", "Work on this subresource, such as status or scale.");
    public static final Flag CHUNK_SIZE = Flag.number("chunk-size", 500, "Fetch long lists in pages of this size.");
    public static final Flag NO_HEADERS = Flag.bool("no-headers", "Leave out the line of column names.");
    public static final Flag RESOURCE_VERSION =
            Flag.text("resource-version", "Go ahead only if the object still has this version.");
    public static final Flag TIMEOUT = Flag.duration("timeout", "0s", "How long to wait before giving up.");

    public static final Flag DRY_RUN = Flag.text(
                    "dry-run", "client: only show what would be sent. server: have it checked but not stored.")
            .byDefault("none")
            .bare("unchanged");
    public static final Flag VALIDATE = Flag.text(
                    "validate", "What an unknown field leads to: strict (an error), warn or ignore.")
            .byDefault("strict")
            .bare("strict");
    public static final Flag SAVE_CONFIG =
            Flag.bool("save-config", "Note the object in its own annotation, as apply does.");
    public static final Flag FIELD_MANAGER =
            Flag.text("field-manager", "The name under which the written fields are owned.");
    public static final Flag RECORD = Flag.bool("record", "Note this command as the change's cause.")
            .deprecated("--record will be removed in the future");

    private Flags() {}

    /** The flags of a verb that writes objects and prints them. */
    public static List<Flag> writing(String fieldManager) {
        return Stream.concat(Stream.of(DRY_RUN, FIELD_MANAGER.byDefault(fieldManager)), ObjectPrinter.FLAGS.stream())
                .toList();
    }
}
