package dev.kubesim.engine.insight;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
import java.util.List;

/**
 * An object as a caller names it: KIND/NAME, with the kind in any of kubectl's spellings.
 *
 * @param kinds those that it may mean; none if the text has another form
 */
record Named(List<Kind<Resource>> kinds, String namespace, String name) {
    static Named parse(String object, String namespace, Sources sources) {
        List<String> parts = Splitter.on('/').limit(2).splitToList(object);
        if (parts.size() < 2) {
            return new Named(List.of(), namespace, "");
        }
        String type = Ascii.toLowerCase(parts.get(0));
        List<Kind<Resource>> kinds = sources.server().resources().stream()
                .filter(served -> served.singular().equals(type)
                        || served.shortNames().contains(type)
                        || served.kind().plural().equals(type)
                        || served.kind().resource().equals(type)
                        || type.equals(served.singular() + "." + served.kind().group()))
                .map(served -> served.kind().as(Resource::new))
                .toList();
        return new Named(kinds, namespace.isEmpty() ? "default" : namespace, parts.get(1));
    }

    boolean mayBe(Kind<?> kind) {
        return kinds.stream().anyMatch(meant -> meant.resource().equals(kind.resource()));
    }

    ObjectKey keyAs(Kind<?> kind) {
        return new ObjectKey(kind.isNamespaced() ? namespace : "", name);
    }
}
