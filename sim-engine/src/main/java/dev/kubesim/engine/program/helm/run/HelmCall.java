package dev.kubesim.engine.program.helm.run;

import dev.kubesim.engine.apiserver.ApiServer;
import dev.kubesim.engine.kubectl.cli.Arguments;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.program.chart.HelmLog;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.function.Supplier;

/** One helm command, during one step of its process. */
public final class HelmCall {
    private final ApiServer api;
    private final Context context;
    private final Arguments arguments;
    private final HelmSteps steps;
    private final HelmSettings settings;
    private final HelmFiles files;

    public HelmCall(ApiServer api, Context context, Arguments arguments) {
        this.api = api;
        this.context = context;
        this.arguments = arguments;
        this.steps = new HelmSteps(context);
        this.settings = new HelmSettings(context, arguments);
        this.files = new HelmFiles(context);
    }

    public ApiServer api() {
        return api;
    }

    public Context context() {
        return context;
    }

    public HelmSteps steps() {
        return steps;
    }

    public HelmSettings settings() {
        return settings;
    }

    public HelmFiles files() {
        return files;
    }

    public Arguments arguments() {
        return arguments;
    }

    public List<String> operands() {
        return arguments.operands();
    }

    public String operand(int index) {
        return operands().get(index);
    }

    public boolean isOn(Flag flag) {
        return arguments.isOn(flag);
    }

    public String text(Flag flag) {
        return arguments.text(flag);
    }

    public long number(Flag flag) {
        return arguments.number(flag);
    }

    public List<String> list(Flag flag) {
        return arguments.list(flag);
    }

    public void print(CharSequence text) {
        if (!steps.isRepeating()) {
            context.stdout().print(text);
        }
    }

    public void println(String line) {
        print(line + "\n");
    }

    /** A line on standard error. */
    public void remark(String line) {
        if (!steps.isRepeating()) {
            context.stderr().println(line);
        }
    }

    public void notice(String message) {
        if (!steps.isRepeating()) {
            context.notice(message);
        }
    }

    /** What helm gives to Go's plain log. */
    public void log(String message) {
        logAt("INFO", message);
    }

    /** @param attributes names and values in turn */
    public void warn(String message, String... attributes) {
        logAt("WARN", message, attributes);
    }

    public void logError(String message, String... attributes) {
        logAt("ERROR", message, attributes);
    }

    private void logAt(String level, String message, String... attributes) {
        HelmLog.log(new ProcessChartHost(this), level, message, attributes);
    }

    /** All of standard input. */
    public Bytes stdin(String step) {
        return content(step, () -> context.stdin().readToEnd());
    }

    /** A step for what may have to wait for its bytes, and then starts the process's step again. */
    public Bytes content(String step, Supplier<Bytes> read) {
        return steps.once(step, StepResult.Content.class, () -> {
                    steps.beginAfresh();
                    return new StepResult.Content(read.get());
                })
                .bytes();
    }
}
