package dev.kubesim.engine.shell.interpreter;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import dev.kubesim.engine.shell.process.Output;
import dev.kubesim.engine.shell.syntax.Dialect;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** {@code kill -l}, which knows the names of more signals than can be sent. */
final class SignalNames {
    private static final List<String> STANDARD = Splitter.on(' ')
            .splitToList(
                    "EXIT HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP TSTP TTIN"
                            + " TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS");
    private static final int FIRST_REAL_TIME = 34;
    private static final int LAST = 64;
    private static final int PER_LINE = 5;

    private SignalNames() {}

    static int list(List<String> operands, Interpreter shell) {
        Dialect dialect = shell.dialect();
        Output out = shell.context.stdout();
        if (!operands.isEmpty()) {
            (dialect.isDash() ? operands.subList(0, 1) : operands)
                    .forEach(operand -> out.println(translate(operand, dialect)));
        } else if (dialect.isDash()) {
            IntStream.rangeClosed(0, LAST).forEach(number -> out.println(name(number, dialect)));
        } else if (dialect.isBash()) {
            List<String> cells = numbers(dialect)
                    .mapToObj(number -> label(number) + "SIG" + name(number, dialect))
                    .toList();
            Lists.partition(cells, PER_LINE)
                    .forEach(row -> out.println(String.join("\t", row) + (row.size() < PER_LINE ? "\t" : "")));
        } else {
            numbers(dialect).forEach(number -> out.println(label(number) + name(number, dialect)));
        }
        return 0;
    }

    /** A name into its number, and a number or an exit code into its name. */
    private static String translate(String operand, Dialect dialect) {
        OptionalLong given = Numbers.integer(operand);
        if (given.isPresent()) {
            long number = given.getAsLong() > 128 ? given.getAsLong() - 128 : given.getAsLong();
            if (number >= 0 && number <= LAST) {
                return name((int) number, dialect);
            } else if (dialect == Dialect.ASH) {
                return Long.toString(number);
            }
            throw new BadInputException(
                    dialect.isBash()
                            ? operand + ": invalid signal specification"
                            : "invalid signal number or exit status: " + operand);
        } else if (dialect.isDash()) {
            throw new BadInputException("Illegal number: " + operand);
        }
        String wanted = Ascii.toUpperCase(operand);
        return numbers(dialect)
                .filter(number -> List.of(name(number, dialect), "SIG" + name(number, dialect))
                        .contains(wanted))
                .mapToObj(Integer::toString)
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        dialect.isBash()
                                ? operand + ": invalid signal specification"
                                : "unknown signal '" + operand + "'"));
    }

    private static IntStream numbers(Dialect dialect) {
        return IntStream.rangeClosed(1, LAST)
                .filter(number -> number < STANDARD.size() || (number >= FIRST_REAL_TIME && dialect.isBash()));
    }

    private static String name(int number, Dialect dialect) {
        if (number >= FIRST_REAL_TIME) {
            int above = number - FIRST_REAL_TIME;
            int below = LAST - number;
            return above <= below
                    ? "RTMIN" + (above == 0 ? "" : "+" + above)
                    : "RTMAX" + (below == 0 ? "" : "-" + below);
        }
        String name = number < STANDARD.size() ? STANDARD.get(number) : "";
        if (name.isEmpty() || (dialect.isDash() && List.of("EXIT", "STKFLT").contains(name))) {
            return Integer.toString(number);
        }
        return dialect == Dialect.ASH && name.equals("IO") ? "POLL" : name;
    }

    private static String label(int number) {
        return Strings.padStart(Integer.toString(number), 2, ' ') + ") ";
    }
}
