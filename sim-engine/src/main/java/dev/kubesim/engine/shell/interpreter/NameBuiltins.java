package dev.kubesim.engine.shell.interpreter;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.shell.process.Executable;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.syntax.Command;
import dev.kubesim.engine.shell.syntax.Dialect;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.Quotes;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Function;

/** The builtins that define names, remove them, or say what they stand for. */
final class NameBuiltins {
    private static final ImmutableSet<String> KEYWORDS = ImmutableSet.of(
            "if", "then", "elif", "else", "fi", "for", "while", "until", "do", "done", "case", "esac", "in", "{", "}",
            "!");
    private static final ImmutableSet<String> BASH_KEYWORDS = ImmutableSet.of("function", "time", "[[", "]]");
    private static final int NOT_FOUND = 127;

    private record Meaning(String kind, String brief, String sentence) {}

    private NameBuiltins() {}

    static int alias(Interpreter shell, BuiltinFrame call) {
        SortedMap<String, String> aliases = shell.state.aliases;
        List<String> operands = call.options("p").operands();
        int status = 0;
        for (String operand : operands.isEmpty() ? List.copyOf(aliases.keySet()) : operands) {
            int equals = operand.indexOf('=');
            String value = aliases.get(operand);
            if (equals > 0) {
                Interpreter.checkDefinitions(aliases.size());
                aliases.put(operand.substring(0, equals), operand.substring(equals + 1));
            } else if (value != null) {
                shell.context.charge(10L * value.length());
                shell.context
                        .stdout()
                        .println((shell.dialect().isBash() ? "alias " : "") + operand + "=" + Quotes.single(value));
            } else {
                notFound("alias", operand, shell);
                status = 1;
            }
        }
        return status;
    }

    static int unalias(Interpreter shell, BuiltinFrame call) {
        Options options = call.options("a");
        for (String name : options.has("a") ? List.copyOf(shell.state.aliases.keySet()) : options.operands(1)) {
            if (shell.state.aliases.remove(name) == null) {
                notFound("unalias", name, shell);
                return 1;
            }
        }
        return 0;
    }

    private static void notFound(String builtin, String name, Interpreter shell) {
        if (shell.dialect().isBash()) {
            shell.complain(builtin, name + ": not found");
        } else {
            shell.say(builtin + ": " + name + " not found");
        }
    }

    static int hash(Interpreter shell, BuiltinFrame call) {
        List<String> absent = call.options("r").operands().stream()
                .filter(name -> meaning(name, shell).isEmpty())
                .toList();
        absent.forEach(name -> shell.complain("hash", name + ": not found"));
        return absent.isEmpty() ? 0 : 1;
    }

    static int unset(Interpreter shell, BuiltinFrame call) {
        Options options = call.options("f v");
        for (String name : options.operands()) {
            Reference reference = Reference.parse(name);
            if (options.has("f")
                    || (!options.has("v")
                            && shell.dialect().isBash()
                            && !shell.state.variables.all().containsKey(reference.name()))) {
                shell.state.functions.remove(name);
                ExportedFunctions.refresh(name, shell.state);
            } else {
                shell.assigner().unset(reference);
            }
        }
        return 0;
    }

    static int command(Interpreter shell, BuiltinFrame call) {
        Options options = call.options("v V p");
        if (options.has("v") || options.has("V")) {
            return describe(
                    options.operands(), options.has("v") ? Meaning::brief : Meaning::sentence, options.has("V"), shell);
        } else if (options.operands().isEmpty()) {
            return 0;
        }
        shell.pop();
        new SimpleCommand(shell).run(options.operands(), call.arrays, call.isRedirected);
        return Builtin.HANDED_OVER;
    }

    static int type(Interpreter shell, BuiltinFrame call) {
        if (!shell.dialect().isBash()) {
            // ash takes any option to ask for the short form, and dash takes it for a name.
            List<String> names = call.arguments();
            boolean isBrief = !shell.dialect().isDash()
                    && !names.isEmpty()
                    && names.get(0).startsWith("-");
            return describe(
                    names.subList(isBrief ? 1 : 0, names.size()),
                    isBrief ? Meaning::brief : Meaning::sentence,
                    !isBrief,
                    shell);
        }
        Options options = call.options("t p|P");
        Function<Meaning, String> form =
                options.has("t") ? Meaning::kind : options.has("p") ? Meaning::brief : Meaning::sentence;
        return describe(options.operands(), form, options.given().isEmpty(), shell);
    }

    private static int describe(
            List<String> names, Function<Meaning, String> form, boolean complains, Interpreter shell) {
        int status = 0;
        for (String name : names) {
            Optional<Meaning> meaning = meaning(name, shell);
            meaning.map(form).ifPresent(shell.context.stdout()::println);
            if (meaning.isEmpty() && complains && shell.dialect().isBash()) {
                shell.complain("type", name + ": not found");
            } else if (meaning.isEmpty() && complains) {
                shell.context.stdout().println(name + ": not found");
            }
            status = meaning.isPresent() ? status : shell.dialect().isBash() ? 1 : NOT_FOUND;
        }
        return status;
    }

    private static Optional<Meaning> meaning(String name, Interpreter shell) {
        Dialect dialect = shell.dialect();
        String alias = shell.activeAliases().get(name);
        Command.Definition function = shell.state.functions.get(name);
        if (alias != null) {
            return Optional.of(new Meaning(
                    "alias",
                    "alias " + name + "=" + Quotes.single(alias),
                    name + (dialect.isBash() ? " is aliased to `" + alias + "'" : " is an alias for " + alias)));
        } else if (KEYWORDS.contains(name) || (dialect.isBash() && BASH_KEYWORDS.contains(name))) {
            return Optional.of(new Meaning("keyword", name, name + " is a shell keyword"));
        } else if (function != null) {
            return Optional.of(new Meaning(
                    "function",
                    name,
                    name
                            + dialect.choose(
                                    " is a function\n" + function.source(), " is a function", " is a shell function")));
        } else if (RealBuiltins.exists(name, dialect)) {
            return Optional.of(new Meaning(
                    "builtin",
                    name,
                    name + " is a " + (RealBuiltins.isSpecial(name, dialect) ? "special " : "") + "shell builtin"));
        }
        return Executable.search(shell.context.files(), name, shell.state.variables.value("PATH"))
                .map(path -> new Meaning("file", path, name + " is " + path));
    }

    /** A subshell has no copy of the list, so a program of its own finds it. */
    static int history(Interpreter shell, BuiltinFrame call) {
        List<String> words = ImmutableList.<String>builder()
                .add(call.name())
                .addAll(call.arguments())
                .build();
        shell.replaceTop(ChildrenFrame.of(
                List.of(shell.context.children().spawn(Launch.of(words).running(CommandHistory.PROGRAM)))));
        return Builtin.HANDED_OVER;
    }
}
