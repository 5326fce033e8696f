package dev.kubesim.engine.program.sprig;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.template.GoInteger;
import dev.kubesim.engine.model.template.GoStruct;
import dev.kubesim.engine.text.Work;
import java.util.function.Function;

/** {@code semver}, with the methods of what it returns, and {@code semverCompare}. */
final class VersionFunctions {
    private static final String TYPE = "*semver.Version";
    private static final int NANOS_PER_CHARACTER = 200;

    private VersionFunctions() {}

    static void addTo(FunctionTable table) {
        table.add("semver", "string", NANOS_PER_CHARACTER, call -> value(call.string(0)));
        table.add(
                "semverCompare",
                "string string",
                NANOS_PER_CHARACTER,
                call -> VersionConstraint.parse(call.string(0)).allows(SemanticVersion.parse(call.string(1))));
        table.addMethod(TYPE, "Original", "", call -> original(call.receiver()));
        addGetter(table, "String", SemanticVersion::toString);
        addGetter(table, "Major", version -> new GoInteger(version.major(), "uint64"));
        addGetter(table, "Minor", version -> new GoInteger(version.minor(), "uint64"));
        addGetter(table, "Patch", version -> new GoInteger(version.patch(), "uint64"));
        addGetter(table, "Prerelease", SemanticVersion::prerelease);
        addGetter(table, "Metadata", SemanticVersion::metadata);
        addGetter(table, "IncMajor", version -> value((version.major() + 1) + ".0.0"));
        addGetter(table, "IncMinor", version -> value(version.major() + "." + (version.minor() + 1) + ".0"));
        addGetter(
                table,
                "IncPatch",
                version -> value(version.major() + "." + version.minor() + "."
                        + (version.patch() + (version.prerelease().isEmpty() ? 1 : 0))));
        addComparison(table, "Compare", Integer::signum);
        addComparison(table, "Equal", order -> order == 0);
        addComparison(table, "LessThan", order -> order < 0);
        addComparison(table, "LessThanEqual", order -> order <= 0);
        addComparison(table, "GreaterThan", order -> order > 0);
        addComparison(table, "GreaterThanEqual", order -> order >= 0);
    }

    private static void addGetter(FunctionTable table, String name, Function<SemanticVersion, Object> getter) {
        table.addMethod(TYPE, name, "", call -> getter.apply(version(call.receiver(), call.budget())));
    }

    private static void addComparison(FunctionTable table, String name, Function<Integer, Object> answer) {
        table.addMethod(
                TYPE,
                name,
                TYPE,
                call -> answer.apply(
                        version(call.receiver(), call.budget()).compareTo(version(call.any(0), call.budget()))));
    }

    private static GoStruct value(String original) {
        String text = SemanticVersion.parse(original).toString();
        return new GoStruct(TYPE, ImmutableMap.of("original", original), text, Json.of(text));
    }

    private static String original(Object value) {
        return (String) ((GoStruct) value).field("original");
    }

    private static SemanticVersion version(Object value, Work work) {
        work.charge((long) NANOS_PER_CHARACTER * original(value).length());
        return SemanticVersion.parse(original(value));
    }
}
