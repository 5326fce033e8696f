package dev.kubesim.engine.model.cel;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import dev.cel.bundle.Cel;
import dev.cel.bundle.CelBuilder;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelIssue;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.CelValidationResult;
import dev.cel.extensions.CelExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.kubesim.engine.model.BadInputException;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The variables that an expression may use. Environments are values, and what they compile is shared by the whole JVM.
 *
 * @param variables each with the OpenAPI schema of its value; the empty schema allows anything
 */
public record CelEnvironment(ImmutableSortedMap<String, JsonObject> variables) {
    private static final int MAX_EXPRESSION_LENGTH = 100_000;
    private static final int MAX_NESTING = 100;
    private static final int MAX_ITERATIONS = 200_000;
    private static final int MAX_CACHED_CHARACTERS = 2_000_000;

    /** What a short expression's program weighs in the cache, in characters. */
    private static final int PROGRAM_WEIGHT = 1000;

    private static final CelOptions OPTIONS = CelOptions.current()
            .enableHeterogeneousNumericComparisons(true)
            .maxExpressionCodePointSize(MAX_EXPRESSION_LENGTH)
            .maxParseRecursionDepth(MAX_NESTING)
            .comprehensionMaxIterations(MAX_ITERATIONS)
            .build();

    private record Source(CelEnvironment environment, String expression) {}

    private static final Cache<CelEnvironment, Cel> COMPILERS =
            CacheBuilder.newBuilder().maximumSize(64).build();
    private static final Cache<Source, CelProgram> PROGRAMS = CacheBuilder.newBuilder()
            .maximumWeight(MAX_CACHED_CHARACTERS)
            .<Source, CelProgram>weigher(
                    (source, program) -> PROGRAM_WEIGHT + source.expression().length())
            .build();

    /** Variables of any type. */
    public static CelEnvironment of(String... names) {
        return new CelEnvironment(ImmutableSortedMap.copyOf(Maps.toMap(List.of(names), name -> JsonObject.EMPTY)));
    }

    /** Adds a variable whose fields and types are checked at compile time against a structural schema. */
    public CelEnvironment with(String name, JsonObject schema) {
        SortedMap<String, JsonObject> more = new TreeMap<>(variables);
        more.put(name, schema);
        return new CelEnvironment(ImmutableSortedMap.copyOfSorted(more));
    }

    /** The same for a variable that is a CEL optional. Its value is null or absent for {@code optional.none()}. */
    public CelEnvironment withOptional(String name, JsonObject schema) {
        return with(name, JsonObject.of("type", SchemaTypes.OPTIONAL, "items", schema));
    }

    /** Loads the library, which takes about a second, so that no user waits for it. */
    public static void warmUp() {
        of("self")
                .compile("self.all(size, quantity(size).isInteger())")
                .test(ImmutableMap.of("self", JsonArray.of("1Gi")));
    }

    /** @throws BadInputException with the compiler's message: "ERROR: &lt;input&gt;:1:5: undefined field 'x'" and the line */
    public CelProgram compile(String expression) {
        Source source = new Source(this, expression);
        CelProgram program = PROGRAMS.getIfPresent(source);
        if (program == null) {
            program = compileAfresh(expression);
            PROGRAMS.put(source, program);
        }
        return program;
    }

    private CelProgram compileAfresh(String expression) {
        Cel cel = COMPILERS.asMap().computeIfAbsent(this, CelEnvironment::newCompiler);
        CelValidationResult result = cel.compile(expression);
        if (result.hasError()) {
            throw new BadInputException(result.getErrors().stream()
                    .map(CelEnvironment::inKubernetesWords)
                    .map(issue -> expression.isEmpty()
                            ? "ERROR: <input>:1:0: " + issue.getMessage()
                            : issue.toDisplayString(result.getSource()))
                    .collect(Collectors.joining("\n")));
        }
        try {
            CelAbstractSyntaxTree tree = result.getAst();
            return new CelProgram(this, tree, cel.createProgram(tree));
        } catch (CelValidationException | CelEvaluationException e) {
            throw new BadInputException("ERROR: " + e.getMessage(), e);
        }
    }

    /** Kubernetes compiles with cel-go, which words two common errors differently. */
    private static CelIssue inKubernetesWords(CelIssue issue) {
        String message = issue.getMessage().replaceFirst(" \\(candidates: .*", "");
        boolean syntax = Stream.of("mismatched input", "extraneous input", "no viable", "missing ", "token recognition")
                .anyMatch(message::startsWith);
        return CelIssue.formatError(issue.getSourceLocation(), syntax ? "Syntax error: " + message : message);
    }

    private Cel newCompiler() {
        SchemaTypes types = new SchemaTypes();
        CelBuilder builder =
                CelFactory.plannerCelBuilder().setOptions(OPTIONS).setStandardMacros(CelStandardMacro.STANDARD_MACROS);
        variables.forEach((name, schema) -> builder.addVar(name, types.declare(name, schema)));
        Library.addAll(builder);
        return builder.setTypeProvider(types)
                .addCompilerLibraries(CelExtensions.bindings())
                .build();
    }
}
