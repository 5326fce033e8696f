package dev.kubesim.engine.program.chart;

import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import dev.kubesim.engine.model.template.TemplateLimitException;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewords Go's errors as helm shows them. */
final class TemplateErrors {
    private static final String PREFIX = "template: ";
    private static final Pattern EXECUTING =
            Pattern.compile("template: (.*?): (executing \"[^\"]*\" at <.*?>:) (.*)", Pattern.DOTALL);

    private TemplateErrors() {}

    /** Helm keeps only what follows the last colon. */
    static BadInputException ofParsing(BadInputException error) {
        if (error instanceof NotSimulatedException) {
            return error;
        }
        List<String> parts = Splitter.on(": ").splitToList(message(error));
        return new BadInputException("parse error at (" + parts.get(1) + "): " + Iterables.getLast(parts), error);
    }

    static BadInputException ofRunning(String file, BadInputException error) {
        if (error instanceof NotSimulatedException) {
            return error;
        } else if (error instanceof TemplateLimitException) {
            return new BadInputException("execution error in (" + file + "): " + error.getMessage(), error);
        } else if (Throwables.getRootCause(error) instanceof ChartFunctions.ChartRefusal refusal) {
            String place =
                    Splitter.on(": ").limit(3).splitToList(message(error)).get(1);
            return new BadInputException("execution error at (" + place + "): " + message(refusal), error);
        }
        return new BadInputException(trace(error).orElse(message(error)), error);
    }

    /** Three lines for each template that was entered, unless some function's own error is among the causes. */
    private static Optional<String> trace(BadInputException error) {
        List<String> steps = new ArrayList<>();
        for (Throwable cause : Throwables.getCausalChain(error)) {
            String message = message(cause);
            Matcher executing = EXECUTING.matcher(message);
            if (message.startsWith(PREFIX + "no template ")) {
                steps.add(message);
            } else if (executing.matches()) {
                String problem = Splitter.on(" template:")
                        .split(executing.group(3))
                        .iterator()
                        .next();
                String step = executing.group(1) + "\n  " + executing.group(2) + "\n    " + problem;
                if (!step.equals(Iterables.getLast(steps, ""))) {
                    steps.add(step);
                }
            } else {
                return Optional.empty();
            }
        }
        return Optional.of(String.join("\n", steps).strip());
    }

    private static String message(Throwable error) {
        return Texts.wellFormed(String.valueOf(error.getMessage()));
    }
}
