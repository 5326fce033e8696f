package dev.kubesim.engine.shell.utility.system;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.Map;

final class Uname extends Utility {
    Uname() {
        super(
                "uname",
                "Print the system's name",
                "a|all m|machine n|nodename o|operating-system r|kernel-release s|kernel-name");
    }

    @Override
    protected Step run(Context context, Options options) {
        Map<String, String> facts = ImmutableMap.of(
                "s", "Linux", "n", context.hostname(), "r", "6.8.0-kubesim", "m", "x86_64", "o", "GNU/Linux");
        context.stdout()
                .println(String.join(
                        " ",
                        Maps.filterKeys(
                                        facts,
                                        letter -> options.has("a")
                                                || options.has(letter)
                                                || (options.given().isEmpty() && letter.equals("s")))
                                .values()));
        return Step.exit(0);
    }
}
