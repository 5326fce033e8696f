package dev.kubesim.engine.shell.utility.system;

import com.google.common.base.Splitter;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Executable;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.List;
import java.util.stream.Stream;

final class Which extends Utility {
    Which() {
        super("which", "Find a program along PATH", "a");
    }

    @Override
    protected Step run(Context context, Options options) {
        String path = context.environment().getOrDefault("PATH", Executable.DEFAULT_PATH);
        int exitCode = 0;
        for (String name : options.operands(1)) {
            List<String> found = (options.has("a") ? Splitter.on(':').splitToStream(path) : Stream.of(path))
                    .flatMap(folders -> Executable.search(context.files(), name, folders).stream())
                    .distinct()
                    .toList();
            found.forEach(context.stdout()::println);
            exitCode = found.isEmpty() ? 1 : exitCode;
        }
        return Step.exit(exitCode);
    }
}
