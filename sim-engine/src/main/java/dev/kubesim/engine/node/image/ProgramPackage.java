package dev.kubesim.engine.node.image;

import com.google.common.collect.ImmutableSortedMap;
import java.util.List;

/**
 * What comes with a program into any image that lists it. The image's own files go over these.
 *
 * @param commands by path, the program that each runs. A program that has some is not put in /usr/bin.
 * @param debianCommands with alpineCommands, further ones that only those tags have. MAJOR in a path is the first number of the version.
 * @param files by path; they belong to root
 * @param ownFolders those that belong to the image's user
 * @param folders by path, the owner's number and the mode, as in "999 1777"
 * @param volumes as in a Dockerfile: folders that can be written even where the rest of the image cannot
 * @param links by path, where each leads
 * @param accounts lines of /etc/passwd. Each has a group of its name.
 * @param alpineFolders with alpineAccounts, what the Alpine tags have instead, if that differs
 */
public record ProgramPackage(
        String program,
        ImmutableSortedMap<String, String> commands,
        ImmutableSortedMap<String, String> debianCommands,
        ImmutableSortedMap<String, String> alpineCommands,
        ImmutableSortedMap<String, String> files,
        List<String> ownFolders,
        ImmutableSortedMap<String, String> folders,
        List<String> volumes,
        ImmutableSortedMap<String, String> links,
        List<String> accounts,
        ImmutableSortedMap<String, String> alpineFolders,
        List<String> alpineAccounts) {
    static ProgramPackage read(String program, Fields fields) {
        return new ProgramPackage(
                program,
                fields.map("commands", (all, path) -> all.text(path, "")),
                fields.map("debianCommands", (all, path) -> all.text(path, "")),
                fields.map("alpineCommands", (all, path) -> all.text(path, "")),
                ImageEntry.readFiles(fields),
                fields.texts("ownFolders"),
                fields.map("folders", (all, path) -> all.text(path, "")),
                fields.texts("volumes"),
                fields.map("links", (all, path) -> all.text(path, "")),
                fields.texts("accounts"),
                fields.map("alpineFolders", (all, path) -> all.text(path, "")),
                fields.texts("alpineAccounts"));
    }

    public ImmutableSortedMap<String, String> furtherCommandsOn(Base base) {
        return differsOn(base) ? alpineCommands : debianCommands;
    }

    public ImmutableSortedMap<String, String> foldersOn(Base base) {
        return differsOn(base) ? alpineFolders : folders;
    }

    public List<String> accountsOn(Base base) {
        return differsOn(base) ? alpineAccounts : accounts;
    }

    private boolean differsOn(Base base) {
        return base.tagWord().equals("alpine") && !alpineAccounts.isEmpty();
    }
}
