package dev.kubesim.engine.program.database;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import dev.kubesim.engine.shell.files.Accounts;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.files.User;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.Step;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** What the published images' docker-entrypoint.sh scripts all do. In the catalogue, that file's "#!" line names the program. */
public final class Entrypoints {
    public static final String SCRIPT = "/usr/local/bin/docker-entrypoint.sh";

    private Entrypoints() {}

    /** The command that it was given. Options alone are the server's. */
    public static List<String> command(Context process, String server) {
        List<String> given = process.arguments().stream().skip(1).toList();
        return !given.isEmpty() && given.get(0).startsWith("-") ? prefixed(server, given) : given;
    }

    public static List<String> prefixed(String first, List<String> rest) {
        return ImmutableList.<String>builder().add(first).addAll(rest).build();
    }

    public static Step exec(List<String> command) {
        return command.isEmpty() ? Step.exit(0) : Step.replaceWith(Launch.of(command));
    }

    /** Moves what the file NAME_FILE holds into the variable NAME, and gives its value. */
    public static String resolve(
            Context process, Map<String, String> variables, String name, String fallback, Supplier<Failure> ifBoth) {
        String value = variables.getOrDefault(name, "");
        String file = Strings.nullToEmpty(variables.remove(name + "_FILE"));
        if (!value.isEmpty() && !file.isEmpty()) {
            throw ifBoth.get();
        }
        try {
            value = !file.isEmpty()
                    ? CharMatcher.is('\n')
                            .trimTrailingFrom(process.files().read(file).text())
                    : value.isEmpty() ? fallback : value;
        } catch (FileException e) {
            throw new Failure(SCRIPT + ": line 21: " + e.getMessage());
        }
        variables.put(name, value);
        return value;
    }

    /** As {@code mkdir -p}. */
    public static void makeFolder(Context process, String folder) {
        try {
            process.files().makeDirectories(folder);
        } catch (FileException e) {
            throw new Failure("mkdir: cannot create directory ‘" + folder + "’: "
                    + e.reason().text());
        }
    }

    /** The image's account of that name, or in an image without one, the usual number. */
    public static User account(Context process, String name) {
        Accounts accounts = Accounts.of(process.files());
        return new User(accounts.uid(name).orElse(999), accounts.gid(name).orElse(999));
    }

    /** Gives a user whatever in the folder is not yet theirs. Returns what chown would say of the first that fails. */
    public static Optional<String> handOver(Context process, String path, User owner) {
        FileAccess files = process.files();
        Inode inode = files.findLink(path).orElse(null);
        if (inode == null || inode.isSymlink()) {
            return Optional.empty();
        }
        try {
            List<String> names = inode.isDirectory() ? files.list(path) : List.of();
            if (inode.uid() != owner.uid()) {
                files.changeOwner(path, owner.uid(), inode.gid());
            }
            return names.stream()
                    .map(name -> handOver(process, FilePaths.join(path, name), owner))
                    .flatMap(Optional::stream)
                    .findFirst();
        } catch (FileException e) {
            return Optional.of(
                    "chown: changing ownership of '" + path + "': " + e.reason().text());
        }
    }

    public static void handOverAndBecome(Context process, List<String> folders, String name) {
        User user = account(process, name);
        folders.stream()
                .flatMap(folder -> handOver(process, folder, user).stream())
                .findFirst()
                .ifPresent(complaint -> {
                    throw new Failure(complaint);
                });
        become(process, name);
    }

    /** As gosu. */
    public static void become(Context process, String name) {
        User user = account(process, name);
        if (!process.privileges().credentials().mayBecome(user)) {
            throw new Failure("error: failed switching to \"" + name + "\": operation not permitted");
        }
        process.privileges().become(user);
    }
}
