package dev.kubesim.engine.model.cel;

import com.google.common.collect.ImmutableSet;
import dev.cel.bundle.CelBuilder;
import dev.cel.bundle.CelFactory;
import dev.cel.checker.CelStandardDeclarations;
import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOverloadDecl;
import dev.cel.common.types.CelType;
import dev.kubesim.engine.kernel.RandomStream;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Calls of every overload that an expression can use, as the compiler lists them. */
public final class CelTables {
    private CelTables() {}

    /** The operands are fields of {@code self}, which has large values of every type. */
    public static List<String> calls(RandomStream random) {
        List<String> calls = new ArrayList<>();
        for (CelFunctionDecl function : functions()) {
            for (CelOverloadDecl overload : function.overloads()) {
                List<String> operands = overload.parameterTypes().stream()
                        .map(type -> operand(type, random))
                        .toList();
                // The others with an @ are what macros expand to, and two in underscores are old spellings.
                if (function.name().equals("@in") || !function.name().matches(".*@.*|_in_|in|__.*")) {
                    calls.add(call(function.name(), overload.isInstanceFunction(), operands));
                }
            }
        }
        return calls;
    }

    private static List<CelFunctionDecl> functions() {
        CelBuilder builder = CelFactory.plannerCelBuilder();
        Library.addAll(builder);
        List<CelFunctionDecl> functions = new ArrayList<>();
        Arrays.stream(CelStandardDeclarations.StandardFunction.values())
                .forEach(standard -> functions.add(standard.functionDecl()));
        // The library has no public way to list what has been declared.
        Object checker = builder.build().toCheckerBuilder();
        try {
            Method declared = checker.getClass().getDeclaredMethod("functionDecls");
            declared.setAccessible(true);
            ((ImmutableSet.Builder<?>) declared.invoke(checker))
                    .build()
                    .forEach(function -> functions.add((CelFunctionDecl) function));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("CEL's checker has changed", e);
        }
        return functions;
    }

    private static String call(String name, boolean isMethod, List<String> operands) {
        if (name.matches("[-!]_")) {
            return name.charAt(0) + operands.get(0);
        } else if (name.startsWith("_") || name.equals("@in")) {
            return String.format(
                    Locale.ROOT,
                    name.equals("@in")
                            ? "%s in %s"
                            : name.replace("%", "%%").replace("_?._", "%s.?a").replace("_", " %s "),
                    operands.toArray());
        }
        return (isMethod ? operands.get(0) + "." : "")
                + name
                + operands.stream().skip(isMethod ? 1 : 0).collect(Collectors.joining(", ", "(", ")"));
    }

    private static String operand(CelType type, RandomStream random) {
        return switch (type.name()) {
            case "string" -> "self." + random.pick(List.of("text", "text", "part", "digits", "dotted"));
            case "bytes" -> "bytes(self.text)";
            case "int" -> random.pick(List.of("1", "2", "9999"));
            case "uint" -> "1u";
            case "double" -> "1.5";
            case "bool" -> "true";
            case "google.protobuf.Timestamp" -> "timestamp(0)";
            case "google.protobuf.Duration" -> "duration('1s')";
            case "map" -> "self.map";
            case "optional_type" -> "self.?numbers";
            case "kubernetes.URL" -> "url('/?' + self.dotted)";
            case "kubernetes.Semver" -> "semver('1.0.0-' + self.dotted)";
            case "kubernetes.Quantity" -> "quantity('1e999')";
            case "net.IP" -> "ip('::1')";
            case "net.CIDR" -> "cidr('::/0')";
            default -> "self." + random.pick(List.of("numbers", "words", "pairs"));
        };
    }
}
