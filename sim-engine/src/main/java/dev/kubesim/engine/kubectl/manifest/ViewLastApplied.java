package dev.kubesim.engine.kubectl.manifest;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Selection;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.WellKnown;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.shell.process.Step;

/** {@code kubectl apply view-last-applied}. */
final class ViewLastApplied implements Verb {
    private static final Flag FORMAT = Flag.text("output,o", "yaml or json.").byDefault("yaml");

    private static final CommandUsage USAGE = CommandUsage.of(
                    "view-last-applied", "(TYPE NAME | TYPE/NAME | -f FILE)", "Show the manifest that was last applied")
            .withExamples("deployment/web")
            .with(Flags.FILES)
            .with(FORMAT, Flags.SELECTOR, Flags.ALL);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        String format = invocation.text(FORMAT);
        if (!format.equals("yaml") && !format.equals("json")) {
            throw invocation.usageError(
                    "Unexpected -o output mode: " + format + ", the flag 'output' must be one of yaml|json");
        }
        invocation
                .stages()
                .forEach(Selection.of(invocation, invocation.operands()).fetch(), item -> {
                    String text = item.annotations().string(WellKnown.LAST_APPLIED);
                    if (!text.isBlank()) {
                        Json manifest = JsonText.parse(text);
                        invocation
                                .context()
                                .stdout()
                                .print(
                                        format.equals("json")
                                                ? JsonText.indented(manifest, "  ") + "\n\n"
                                                : YamlText.write(manifest, invocation.context()));
                    }
                });
        return invocation.done();
    }
}
