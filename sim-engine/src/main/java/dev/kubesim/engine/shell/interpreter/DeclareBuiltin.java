package dev.kubesim.engine.shell.interpreter;

import com.google.common.collect.ImmutableSortedMap;
import dev.kubesim.engine.shell.syntax.Command;
import dev.kubesim.engine.shell.syntax.Names;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.Quotes;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.SortedMap;
import java.util.stream.Collectors;

/** {@code declare}, and its kin {@code local}, {@code export} and {@code readonly}. */
final class DeclareBuiltin implements Builtin {
    @Override
    public int run(Interpreter shell, BuiltinFrame call) {
        if (!shell.dialect().isBash()) {
            requireNames(call);
        }
        Options options = call.options(call.name().equals("export") ? "f n p" : "a A f F g i l p r u x");
        String flags = switch (call.name()) {
                    case "export" -> "x";
                    case "readonly" -> "r";
                    default -> "";
                }
                + options.given().stream()
                        .map(Options.Given::name)
                        .filter("ilrux"::contains)
                        .collect(Collectors.joining());
        if (options.has("f") && flags.contains("x") && !options.operands().isEmpty()) {
            options.operands().forEach(name -> ExportedFunctions.export(name, !options.has("n"), shell.state));
            return 0;
        } else if (options.has("f") || options.has("F")) {
            return printFunctions(options, shell);
        } else if (options.has("p") || options.operands().isEmpty()) {
            return printVariables(options.operands(), flags, shell);
        }
        boolean isInFunction = shell.state.variables.hasScope()
                && (shell.execution.outerCalls > 0 || shell.calls().stream().anyMatch(Scope.Call::isFunction));
        if (call.name().equals("local") && !isInFunction) {
            throw new BadInputException(
                    shell.dialect().isBash() ? "can only be used in a function" : "not in a function");
        }
        boolean isLocal = isInFunction
                && !options.has("g")
                && !List.of("export", "readonly").contains(call.name());
        options.operands().forEach(operand -> declare(operand, flags, isLocal, options, call, shell));
        return 0;
    }

    private static void requireNames(BuiltinFrame call) {
        for (String operand : call.arguments()) {
            String name = operand.contains("=") ? operand.substring(0, operand.indexOf('=')) : operand;
            if (!Names.isName(name) && (call.name().equals("local") || !name.startsWith("-"))) {
                throw new BadInputException(name + ": bad variable name");
            }
        }
    }

    private static void declare(
            String operand, String flags, boolean isLocal, Options options, BuiltinFrame call, Interpreter shell) {
        int equals = operand.indexOf('=');
        boolean appends = equals > 0 && operand.charAt(equals - 1) == '+';
        Reference target =
                Reference.parseValid(equals <= 0 ? operand : operand.substring(0, appends ? equals - 1 : equals));
        shell.context.charge(500 + 100L * flags.length());
        Variables variables = shell.state.variables;
        if (variables.get(target.name()).has('r') && (equals > 0 || isLocal)) {
            throw new BadInputException(Assigner.isReadOnly(target.name(), shell));
        } else if (isLocal) {
            Variable outer = variables.get(target.name());
            variables.makeLocal(target.name());
            if (shell.dialect().isDash()) {
                variables.put(target.name(), outer);
            }
        }
        Variable variable = variables.get(target.name());
        if (options.has("A") && variable.keyed() == null) {
            variable = variable.withKeyed(ImmutableSortedMap.of());
        } else if (options.has("a") && !variable.isArray()) {
            variable = variable.withIndexed(variable.asIndexed());
        }
        for (int index = 0; index < flags.length(); index++) {
            variable =
                    flags.charAt(index) == 'r' ? variable : variable.withFlag(flags.charAt(index), !options.has("n"));
        }
        variables.put(target.name(), variable);
        Assigner.ArrayValue array = call.arrays.get(operand);
        if (array != null) {
            shell.assigner().assignArray(operand, array);
        } else if (equals > 0) {
            shell.assigner().assign(target, operand.substring(equals + 1), appends);
        }
        if (flags.contains("r")) {
            variables.put(target.name(), variables.get(target.name()).withFlag('r', true));
        }
    }

    private static int printVariables(List<String> names, String flags, Interpreter shell) {
        SortedMap<String, Variable> all = shell.state.variables.all();
        shell.context.charge(100L * all.size());
        for (String name : names.isEmpty() ? all.keySet() : names) {
            Variable variable = all.get(name);
            if (variable == null) {
                throw new BadInputException(name + ": not found");
            } else if (flags.chars().allMatch(flag -> variable.has((char) flag))) {
                shell.context.charge(500 + 15 * variable.size());
                shell.context
                        .stdout()
                        .println(
                                shell.dialect().isBash()
                                        ? variable.declaration(name)
                                        : (flags.equals("r") ? "readonly " : "export ")
                                                + name
                                                + (variable.value() == null
                                                        ? ""
                                                        : "=" + Quotes.almquist(variable.value())));
            }
        }
        return 0;
    }

    private static int printFunctions(Options options, Interpreter shell) {
        boolean listsAll = options.operands().isEmpty();
        for (String name : listsAll ? shell.state.functions.keySet() : options.operands()) {
            Command.Definition function = shell.state.functions.get(name);
            if (function == null) {
                return 1;
            }
            shell.context
                    .stdout()
                    .println(options.has("f") ? function.source() : listsAll ? "declare -f " + name : name);
        }
        return 0;
    }
}
