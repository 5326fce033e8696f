package dev.kubesim.engine.node.image;

import com.google.common.collect.ImmutableSortedMap;
import java.util.List;
import java.util.Optional;

/**
 * The packages that bases are made of, and that their package manager installs.
 *
 * @param hasMergedUsr whether /bin and /sbin are links into /usr
 * @param aliases other names by which packages are installed
 * @param virtual names that several packages provide, so that none is chosen
 * @param absent names that people try, and that no package has
 */
public record Distribution(
        boolean hasMergedUsr,
        ImmutableSortedMap<String, SystemPackage> packages,
        ImmutableSortedMap<String, String> aliases,
        List<String> virtual,
        List<String> absent) {
    static Distribution read(Fields fields) {
        return new Distribution(
                fields.flag("mergedUsr"),
                fields.map("packages", (all, name) -> all.object(name, each -> SystemPackage.read(name, each))),
                fields.map("aliases", (all, name) -> all.text(name, "")),
                fields.texts("virtual"),
                fields.texts("absent"));
    }

    public Optional<SystemPackage> find(String name) {
        return Optional.ofNullable(packages.get(aliases.getOrDefault(name, name)));
    }

    public Optional<SystemPackage> providerOf(String command) {
        return packages.values().stream()
                .filter(each -> each.commands().contains(command))
                .findFirst();
    }
}
