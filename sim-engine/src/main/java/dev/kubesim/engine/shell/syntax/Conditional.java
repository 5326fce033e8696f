package dev.kubesim.engine.shell.syntax;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.kernel.Stored;
import java.util.List;

/** An expression between {@code [[} and {@code ]]}. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
@Stored("shell-conditional")
public sealed interface Conditional {
    ImmutableSet<String> UNARY_OPERATORS = ImmutableSet.of(
            "-a", "-b", "-c", "-d", "-e", "-f", "-g", "-h", "-k", "-n", "-o", "-p", "-r", "-s", "-t", "-u", "-v", "-w",
            "-x", "-z", "-G", "-L", "-O", "-S");
    ImmutableSet<String> BINARY_OPERATORS =
            ImmutableSet.of("=", "==", "!=", "<", ">", "-eq", "-ne", "-lt", "-le", "-gt", "-ge", "-nt", "-ot", "-ef");

    @JsonTypeName("not")
    record Not(Conditional operand) implements Conditional {}

    @JsonTypeName("all")
    record All(List<Conditional> operands) implements Conditional {}

    @JsonTypeName("any")
    record Any(List<Conditional> operands) implements Conditional {}

    @JsonTypeName("unary")
    record Unary(String operator, Word operand) implements Conditional {}

    @JsonTypeName("binary")
    record Binary(Word left, String operator, Word right) implements Conditional {}
}
