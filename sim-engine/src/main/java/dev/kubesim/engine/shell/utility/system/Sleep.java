package dev.kubesim.engine.shell.utility.system;

import com.google.common.math.LongMath;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.List;

final class Sleep extends Utility {
    @Stored("sleep")
    private record Until(long deadlineMillis) {}

    Sleep(String name, String summary) {
        super(name, summary, "");
    }

    @Override
    protected List<String> normalize(List<String> arguments) {
        return allowingNegativeNumbers(arguments);
    }

    @Override
    protected Step run(Context context, Options options) {
        Until until = context.state(Until.class)
                .orElseGet(() -> new Until(options.operands(1).stream()
                        .mapToLong(word -> name().equals("usleep")
                                ? Numbers.size(word) / 1000
                                : Numbers.intervalMillis(
                                        context.isApplet() && word.startsWith("inf") ? "infinity" : word))
                        .reduce(context.now(), LongMath::saturatedAdd)));
        return context.now() >= until.deadlineMillis()
                ? Step.exit(0)
                : Step.await(Wait.until(until.deadlineMillis()), until);
    }
}
