package dev.kubesim.engine.program.behavior;

import com.google.common.primitives.Ints;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.node.image.Amounts;
import dev.kubesim.engine.node.image.Behavior;
import dev.kubesim.engine.node.image.Catalogue;
import dev.kubesim.engine.node.image.Template;
import dev.kubesim.engine.node.runtime.Binding;
import dev.kubesim.engine.node.runtime.Ports;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.client.Stations;
import dev.kubesim.engine.shell.files.FilePaths;
import java.util.Optional;

/** A process with its behaviour and its container, which give its templates their values. */
record Instance(ProgramContext context, Progress progress, Behavior behavior, Stations stations) {
    private static final long LONGEST_WAIT_MILLIS = 1L << 50;
    private static final int HIGHEST_PORT = 65_535;

    long now() {
        return context.process().now();
    }

    String value(String name) {
        if (progress.parameters.has(name)) {
            return progress.parameters.string(name);
        }
        return switch (name) {
            case "hostname" -> context.sandbox().hostname();
            case "ip" -> context.sandbox().ip();
            case "version" -> context.image().version();
            case "uptime" -> String.valueOf((now() - progress.startedAtMillis) / 1000);
            default -> name.startsWith("env.") ? context.containerVariable(name.substring("env.".length())) : "";
        };
    }

    String expand(Template template) {
        String text = template.expand(this::value, now());
        context.process().charge(20L * (template.text().length() + text.length()));
        return text;
    }

    void log(Template template) {
        if (!template.isEmpty()) {
            Template text = template.with(this::value);
            context.process().charge(20L * text.text().length());
            context.log(text);
        }
    }

    /** A path, taken from the working directory. */
    String path(Template template) {
        return FilePaths.absolute(context.process().directory(), expand(template));
    }

    /** Zero if it is not a quantity. */
    Quantity amount(Template template) {
        return Amounts.parse(expand(template)).orElse(Quantity.ZERO);
    }

    /** {@link Long#MAX_VALUE} if the seconds are not a number, such as "never". */
    long timeAfter(long startMillis, Template seconds) {
        return seconds.text().equals("0")
                ? startMillis
                : Amounts.parse(expand(seconds))
                        .map(amount -> startMillis + Math.min(amount.millis(), LONGEST_WAIT_MILLIS))
                        .orElse(Long.MAX_VALUE);
    }

    Binding bind(Behavior.Port port) {
        String text = expand(port.number());
        Integer number = Ints.tryParse(text);
        int bound = number == null || number < 0 || number > HIGHEST_PORT ? 0 : number;
        return new Binding(
                text.equals("*") ? Binding.EVERY_PORT : bound, Ports.isLoopback(expand(port.address())), false);
    }

    /** It goes by the number and not the position, since the catalogue may have changed since the process began. */
    Behavior.Port portAt(int number) {
        for (Behavior.Port port : behavior.ports()) {
            if (behavior.ports().size() == 1 || bind(port).accepts(number, true)) {
                return port;
            }
        }
        return Catalogue.builtIn().withdrawnBehavior().ports().get(0);
    }

    /** Why a connection to this "host:port" would fail; empty if it would not. */
    Optional<String> whyUnreachable(Template address) {
        return stations.whyUnreachable(context.sandbox(), expand(address));
    }
}
