package dev.kubesim.engine.shell.utility.filters;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.Regex;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.Set;
import java.util.TreeSet;

final class Envsubst extends Utility {
    private static final String REFERENCE = "\\$([A-Za-z_]\\w*)|\\$\\{([A-Za-z_]\\w*)\\}";

    Envsubst() {
        super("envsubst", "Replace $NAME in standard input with exported variables", "");
    }

    @Override
    protected Step run(Context context, Options options) {
        Regex reference = Regex.compile(REFERENCE, Regex.Dialect.PERL, false, context);
        Set<String> listed = new TreeSet<>();
        for (String format : options.operands(0, 1)) {
            for (com.google.re2j.Matcher match = reference.matcher(format); match.find(); ) {
                listed.add(name(match.group()));
            }
        }
        context.stdout()
                .print(reference.replace(
                        readText(context, "-"),
                        count -> true,
                        match -> options.operands().isEmpty() || listed.contains(name(match.group()))
                                ? context.environment().getOrDefault(name(match.group()), "")
                                : match.group()));
        return Step.exit(0);
    }

    private static String name(String reference) {
        return CharMatcher.anyOf("${}").trimFrom(reference);
    }
}
