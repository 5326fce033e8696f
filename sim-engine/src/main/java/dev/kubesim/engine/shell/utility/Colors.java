package dev.kubesim.engine.shell.utility;

import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.text.Options;
import java.util.Optional;

/** GNU's {@code --color[=WHEN]}. */
public final class Colors {
    private Colors() {}

    /**
     * Whether to use colours; empty if WHEN is no word that the option takes.
     *
     * @param bare what the option stands for without a word
     */
    public static Optional<Boolean> areOn(Context context, Options options, String bare) {
        String when = options.value("color").orElse("never");
        return switch (when.isEmpty() ? bare : when) {
            case "always", "yes", "force" -> Optional.of(true);
            case "never", "no", "none" -> Optional.of(false);
            case "auto", "tty", "if-tty" ->
                Optional.of(context.screen().isPresent()
                        && !context.environment().getOrDefault("TERM", "dumb").equals("dumb"));
            default -> Optional.empty();
        };
    }
}
