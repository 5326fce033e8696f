package dev.kubesim.engine.node.image;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSortedMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The system that images are built on.
 *
 * @param packages those that it comes with
 * @param programs by path, those that differ from its packages'
 * @param modes by path, the group's number and the mode of a file that not all may read, as in "42 640"
 * @param without the folders that most systems have, and it lacks
 * @param tagWord a tag with this word, such as "1.27-alpine", is built on this base whatever the image says
 * @param images so are those whose full name starts with one of these
 */
public record Base(
        Distribution distribution,
        List<SystemPackage> packages,
        ImmutableSortedMap<String, String> programs,
        ImmutableSortedMap<String, String> files,
        ImmutableSortedMap<String, String> modes,
        List<String> without,
        String tagWord,
        List<String> images) {
    static Base read(Fields fields, Map<String, Distribution> distributions) {
        Distribution distribution = requireNonNull(distributions.get(fields.text("distribution", "none")));
        return new Base(
                distribution,
                fields.texts("packages").stream()
                        .map(name ->
                                distribution.find(name).orElseThrow(() -> fields.refuse("packages", "has no " + name)))
                        .toList(),
                fields.map("programs", (all, path) -> all.text(path, "")),
                ImageEntry.readFiles(fields),
                fields.map("modes", (all, path) -> all.text(path, "")),
                fields.texts("without"),
                fields.text("tagWord", ""),
                fields.texts("images"));
    }

    boolean isNamedBy(ImageReference reference) {
        String name = reference.repository() + ":" + reference.tag();
        return (!tagWord.isEmpty() && reference.tag().contains(tagWord))
                || images.stream().anyMatch(name::startsWith);
    }

    public boolean hasShell() {
        return !packages.isEmpty();
    }

    public Optional<String> pathOf(String command) {
        return packages.stream()
                .flatMap(each -> each.files().keySet().stream())
                .filter(path -> path.endsWith("/" + command))
                .findFirst();
    }
}
