package dev.kubesim.engine.shell.utility.system;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.List;

final class Hostname extends Utility {
    Hostname() {
        super("hostname", "Print the machine's name or address", "d|domain f|fqdn i|I|ip-address s|short");
    }

    @Override
    protected Step run(Context context, Options options) {
        options.operands(0, 0);
        String name = context.hostname();
        List<String> entry = context.files().linesOf("/etc/hosts").stream()
                .map(Splitter.on(CharMatcher.whitespace()).omitEmptyStrings()::splitToList)
                .filter(words -> words.indexOf(name) > 0 && !words.get(0).startsWith("#"))
                .findFirst()
                .orElse(List.of("127.0.0.1", name));
        String full = entry.get(1);
        int dot = (full + ".").indexOf('.');
        context.stdout()
                .println(
                        options.has("i")
                                ? entry.get(0)
                                : options.has("f")
                                        ? full
                                        : options.has("d")
                                                ? full.substring(Math.min(full.length(), dot + 1))
                                                : options.has("s") ? full.substring(0, dot) : name);
        return Step.exit(0);
    }
}
