package dev.kubesim.engine.program.nginx.config;

import dev.kubesim.engine.program.web.Version;
import dev.kubesim.engine.program.web.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What the parser gathers besides the tree. */
final class Findings {
    final Invocation invocation;
    final Version version;
    final List<Check> checks = new ArrayList<>();
    final VariableNames variables = new VariableNames();
    final Sites sites = new Sites();

    /** The hosts of "proxy_pass", each with its port, which are upstreams of their own. */
    final Set<String> passedTo = new TreeSet<>();

    Findings(Invocation invocation, Version version) {
        this.invocation = invocation;
        this.version = version;
    }

    void warn(String message) {
        checks.add(new Check.Warning(message));
    }

    void notice(String template, Object... values) {
        checks.add(new Check.Unsimulated(Wording.of(template, values)));
    }

    void compile(Expression expression, Place place) {
        checks.add(new Check.Compiles(expression, place));
        expression.names().forEach(name -> variables.define("$" + name, place));
    }
}
