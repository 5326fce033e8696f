package dev.kubesim.engine.shell.utility.system;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.files.Accounts;
import dev.kubesim.engine.shell.files.Capability;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Executable;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.Reading;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** {@code su} and {@code runuser}. Root needs no password, and no account has one, so nobody else gets anywhere. */
final class Su extends Utility {
    @Stored("su")
    private record Asking() {}

    Su(String name, String summary) {
        super(
                name,
                summary,
                "c|command= s|shell= l|login m|p|preserve-environment" + (name.equals("runuser") ? " u|user=" : ""));
    }

    @Override
    protected List<String> normalize(List<String> arguments) {
        return Lists.transform(arguments, word -> word.equals("-") ? "-l" : word);
    }

    @Override
    protected Step run(Context context, Options options) {
        String name = options.value("u")
                .or(() -> options.operands().stream().findFirst())
                .orElse("root");
        if (!context.user().isRoot() && name().equals("runuser")) {
            throw new BadInputException("may not be used by non-root users");
        } else if (!context.user().isRoot() && context.isApplet()) {
            throw new BadInputException("must be suid to work properly");
        }
        Accounts.Account account = Accounts.of(context.files())
                .account(name)
                .orElseThrow(
                        () -> new BadInputException(
                                context.isApplet()
                                        ? "unknown user " + name
                                        : "user " + name
                                                + " does not exist or the user entry does not contain all the required fields"));
        if (!context.user().isRoot()) {
            return askInVain(context);
        } else if (!context.privileges().credentials().mayBecome(account.user())) {
            String call = context.privileges().has(Capability.SETGID)
                    ? (context.isApplet() ? "setuid" : "cannot set user id")
                    : context.isApplet() ? "can't set groups" : "cannot set groups";
            throw new BadInputException(call + ": Operation not permitted");
        }
        String shell = options.value("s").orElse(account.shell());
        if (options.has("u")) {
            return Step.replaceWith(Launch.of(options.operands(1))
                    .asUser(account.user())
                    .withEnvironment(environment(context, options, account, shell)));
        } else if (shell.endsWith("/nologin")) {
            context.stdout().println("This account is currently not available.");
            return Step.exit(1);
        }
        List<String> command =
                Lists.newArrayList(List.of("/bin/sh", "/bin/bash").contains(shell) ? FilePaths.name(shell) : shell);
        options.value("c").ifPresent(script -> command.addAll(List.of("-c", script)));
        options.operands().stream().skip(1).forEach(command::add);
        boolean goesHome = options.has("l") && context.files().isDirectory(account.home());
        return Step.replaceWith(Launch.of(command)
                .asUser(account.user())
                .withEnvironment(environment(context, options, account, shell))
                .inDirectory(goesHome ? account.home() : ""));
    }

    private static Step askInVain(Context context) {
        context.stderr().print(context.state(Asking.class).isEmpty() ? "Password: " : "");
        if (context.tty().filter(tty -> tty.isReadBy(0)).isPresent()) {
            if (context.stdin().readLine().isEmpty() && !context.stdin().isAtEnd()) {
                return Step.await(Wait.typing(0, Reading.SECRET), new Asking());
            }
            context.stderr().println("");
        }
        throw new BadInputException("Authentication failure");
    }

    private static Map<String, String> environment(
            Context context, Options options, Accounts.Account account, String shell) {
        Map<String, String> variables = new TreeMap<>(
                options.has("l") ? ImmutableMap.of("PATH", Executable.DEFAULT_PATH) : context.environment());
        if (options.has("l") || !options.has("m")) {
            variables.putAll(ImmutableMap.of("HOME", account.home(), "SHELL", shell));
        }
        if (options.has("l") || (!options.has("m") && !account.user().isRoot())) {
            variables.putAll(ImmutableMap.of("USER", account.name(), "LOGNAME", account.name()));
        }
        return variables;
    }
}
