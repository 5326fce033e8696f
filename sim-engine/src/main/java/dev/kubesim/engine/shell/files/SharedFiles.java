package dev.kubesim.engine.shell.files;

import com.google.common.collect.ImmutableSortedMap;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Memo;
import java.util.List;

/**
 * The few small files that every replica of a server writes alike as it starts, such as its pid file. They lie over the image as
 * one tree that all those containers share, so that each costs the lab's files nothing. They have the image's time.
 *
 * @param tree by path, each file's type, text, mode, user and group
 */
public record SharedFiles(JsonObject tree, ImmutableSortedMap<String, Inode> entries) {
    private static final int MAX_CHARACTERS = 1024;
    private static final int CHARACTERS_PER_FILE = 32;
    private static final Memo<JsonObject, SharedFiles> KNOWN = new Memo<>(61, SharedFiles::read);

    public static Layer over(Layer image, JsonObject tree) {
        return tree.isEmpty() ? image : new Layer(image, KNOWN.apply(tree).entries());
    }

    /** Moves those of the paths that the volume holds into the tree, for as long as that stays small. They must be text. */
    public static JsonObject take(Volumes volumes, String userland, List<String> paths, JsonObject tree) {
        String volume = MountTable.rootVolume(userland);
        int characters = KNOWN.apply(tree).entries().entrySet().stream()
                .mapToInt(entry -> sizeOf(entry.getKey(), entry.getValue()))
                .sum();
        JsonObject grown = tree;
        for (String path : paths) {
            Inode file = volumes.entries(volume).get(path);
            if (file != null && characters + sizeOf(path, file) <= MAX_CHARACTERS) {
                characters += sizeOf(path, file);
                grown = grown.with(
                        path,
                        JsonArray.of(file.type().name(), file.content().text(), file.mode(), file.uid(), file.gid()));
                volumes.delete(volume, path, userland);
            }
        }
        return KNOWN.apply(grown).tree();
    }

    private static int sizeOf(String path, Inode file) {
        return CHARACTERS_PER_FILE + path.length() + file.content().size();
    }

    private static SharedFiles read(JsonObject tree) {
        ImmutableSortedMap.Builder<String, Inode> entries = ImmutableSortedMap.naturalOrder();
        for (String path : tree.keys()) {
            List<String> fields = tree.strings(path);
            entries.put(
                    path,
                    new Inode(
                            Inode.Type.valueOf(fields.get(0)),
                            Bytes.utf8(fields.get(1)),
                            Integer.parseInt(fields.get(2)),
                            Integer.parseInt(fields.get(3)),
                            Integer.parseInt(fields.get(4)),
                            Inode.BUILT_MILLIS));
        }
        return new SharedFiles(tree, entries.buildOrThrow());
    }
}
