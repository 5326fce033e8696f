package dev.kubesim.engine.node.image;

import com.google.common.collect.ImmutableSortedMap;
import java.util.List;

/**
 * The distribution that images are built on.
 *
 * @param hasShell whether it has a shell and the common utilities
 * @param tools which of the catalogue's optional tools it has
 * @param tagWord a tag with this word, such as "1.27-alpine", is built on this base whatever the image says
 */
public record Base(boolean hasShell, List<String> tools, ImmutableSortedMap<String, String> files, String tagWord) {
    static Base read(Fields fields) {
        return new Base(
                fields.flag("shell"), fields.texts("tools"), ImageEntry.readFiles(fields), fields.text("tagWord", ""));
    }
}
