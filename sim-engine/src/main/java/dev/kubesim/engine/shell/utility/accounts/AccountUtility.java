package dev.kubesim.engine.shell.utility.accounts;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.shell.utility.Walk;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;

/** A utility that changes the two tables. They are saved only if it succeeds. */
abstract class AccountUtility extends Utility {
    /** Shadow's exit codes. BusyBox has only 1. */
    static final int BAD_ARGUMENT = 3;

    static final int ID_IN_USE = 4;
    static final int NO_SUCH_NAME = 6;
    static final int IS_PRIMARY = 8;
    static final int NAME_IN_USE = 9;
    private static final int BAD_NAME = 19;

    private static final ImmutableMap<String, String> FIELDS =
            ImmutableMap.of("c", "comment", "d", "home directory", "s", "shell");
    private static final CharMatcher SEPARATORS = CharMatcher.anyOf(":\n");
    private static final CharMatcher BARRED_IN_NAMES = CharMatcher.anyOf(":,/").or(CharMatcher.whitespace());
    private static final int MAX_NAME_LENGTH = 32;

    /** It ends with this message and code. */
    static final class Refusal extends BadInputException {
        private final int exitCode;

        Refusal(int exitCode, String message) {
            super(message);
            this.exitCode = exitCode;
        }
    }

    record Tables(AccountTable users, AccountTable groups) {}

    AccountUtility(String name, String summary, String specification) {
        super(name, summary, specification);
    }

    abstract void change(Tables tables, Options options, Context context);

    @Override
    protected final Step run(Context context, Options options) {
        Tables tables = new Tables(AccountTable.users(context), AccountTable.groups(context));
        options.operands(1, 2);
        if (!context.isApplet() && (name().startsWith("add") || name().startsWith("del"))) {
            throw new NotSimulatedException("only BusyBox's is simulated; use useradd, groupadd and their like");
        }
        try {
            requirePlainFields(options, context);
            requireAccess(name().contains("group") ? tables.groups() : tables.users(), context);
            change(tables, options, context);
        } catch (Refusal refusal) {
            complain(context, requireNonNull(refusal.getMessage()));
            return Step.exit(context.isApplet() ? 1 : refusal.exitCode);
        }
        tables.users().save();
        tables.groups().save();
        return Step.exit(0);
    }

    private static void requirePlainFields(Options options, Context context) {
        FIELDS.forEach((option, field) -> options.value(option)
                .filter(value -> !context.isApplet() && SEPARATORS.matchesAnyOf(value))
                .ifPresent(value -> {
                    throw new Refusal(BAD_ARGUMENT, "invalid " + field + " '" + value + "'");
                }));
        if (options.given().stream().anyMatch(given -> SEPARATORS.matchesAnyOf(given.value()))) {
            throw new BadInputException("invalid field");
        }
    }

    private void requireAccess(AccountTable table, Context context) {
        if (context.isApplet() && !context.user().isRoot()) {
            throw new BadInputException("permission denied (are you root?)");
        } else if (!context.files().permits("/etc", Inode.WRITE)) {
            if (!context.user().isRoot()) {
                complain(context, "Permission denied.");
            }
            throw new BadInputException(
                    context.isApplet()
                            ? table.path() + ": Read-only file system"
                            : "cannot lock " + table.path() + "; try again later.");
        }
    }

    /** @param kind "user" or "group" */
    static void requireFreeName(AccountTable table, String kind, String name, Context context) {
        if (name.isEmpty() || name.length() > MAX_NAME_LENGTH || BARRED_IN_NAMES.matchesAnyOf(name)) {
            throw kind.equals("group")
                    ? new Refusal(BAD_ARGUMENT, "'" + name + "' is not a valid group name")
                    : new Refusal(
                            BAD_NAME,
                            "invalid user name '" + name + (context.isApplet() ? "'" : "': use --badname to ignore"));
        } else if (table.find(AccountTable.NAME, name).isPresent()) {
            throw new Refusal(NAME_IN_USE, kind + " '" + name + (context.isApplet() ? "' in use" : "' already exists"));
        }
    }

    /** @param complaint for one that is taken, with NUMBER in its place */
    static String freeId(AccountTable table, String given, String complaint, Options options, Context context) {
        Integer id = Ints.tryParse(given);
        if (id == null || id < 0) {
            throw new Refusal(
                    BAD_ARGUMENT,
                    "invalid "
                            + (context.isApplet()
                                    ? "number"
                                    : context.name().startsWith("group") ? "group ID" : "user ID")
                            + " '" + given + "'");
        } else if (table.find(AccountTable.ID, id.toString()).isPresent() && !options.has("o")) {
            throw new Refusal(ID_IN_USE, complaint.replace("NUMBER", given));
        }
        return id.toString();
    }

    static List<String> existing(AccountTable table, String kind, String key, Context context) {
        return table.byNameOrId(key)
                .orElseThrow(() -> new Refusal(
                        NO_SUCH_NAME,
                        context.isApplet() ? "unknown " + kind + " " + key : kind + " '" + key + "' does not exist"));
    }

    /** With a copy of what {@code /etc/skel} holds. */
    static void makeHome(List<String> user, int mode, Context context) {
        FileAccess files = context.files();
        String home = user.get(AccountTable.HOME);
        if (files.exists(home)) {
            return;
        }
        files.makeDirectories(home);
        for (String name : files.isDirectory("/etc/skel") ? files.list("/etc/skel") : List.<String>of()) {
            files.create(FilePaths.join(home, name), files.statLink("/etc/skel/" + name));
        }
        int gid = requireNonNullElse(Ints.tryParse(user.get(AccountTable.GROUP)), 0);
        Walk.from(home, context)
                .forEach(path -> files.changeOwnerOfLink(path, Integer.parseInt(user.get(AccountTable.ID)), gid));
        files.changeMode(home, mode);
    }
}
