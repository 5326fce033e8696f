package dev.kubesim.engine.shell.utility.system;

import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

final class Env extends Utility {
    Env() {
        super(
                "env",
                "Print the environment, or run a command in a changed one",
                "+i|ignore-environment u|unset= 0|null C|chdir=");
    }

    @Override
    protected Step run(Context context, Options options) {
        SortedMap<String, String> environment =
                options.has("i") ? new TreeMap<>() : new TreeMap<>(context.environment());
        options.values("u").forEach(environment::remove);
        List<String> words = options.operands();
        for (; !words.isEmpty() && words.get(0).contains("="); words = words.subList(1, words.size())) {
            int equals = words.get(0).indexOf('=');
            environment.put(words.get(0).substring(0, equals), words.get(0).substring(equals + 1));
        }
        if (!words.isEmpty()) {
            return Step.replaceWith(Launch.of(words)
                    .withEnvironment(environment)
                    .inDirectory(options.value("C")
                            .map(folder -> context.files().realPath(folder + "/."))
                            .orElse("")));
        }
        environment.forEach(
                (name, value) -> context.stdout().print(name + "=" + value + (options.has("0") ? '\0' : '\n')));
        return Step.exit(0);
    }
}
