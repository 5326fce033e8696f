package dev.kubesim.engine.program.helm.repository;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.program.chart.SetFlag;
import dev.kubesim.engine.program.chart.UserValues;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.StepResult;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The values that a command line gives: its files in turn, and then each kind of {@code --set}. */
public final class ValueFlags {
    private static final Flag FILES = Flag.list("values,f", "A YAML file or URL of values, or - for standard input.");
    private static final ImmutableMap<SetFlag, Flag> SETTERS = ImmutableMap.of(
            SetFlag.JSON, Flag.repeated("set-json", "Values in JSON: key=[1,2] or a whole object."),
            SetFlag.SET, Flag.repeated("set", "Values: a.b=1,c[0]=x."),
            SetFlag.STRING, Flag.repeated("set-string", "Values that stay strings."),
            SetFlag.FILE, Flag.repeated("set-file", "Values that are the content of files: key=path."),
            SetFlag.LITERAL, Flag.repeated("set-literal", "One string, in which nothing is special."));

    public static final List<Flag> ALL =
            Stream.concat(Stream.of(FILES), SETTERS.values().stream()).toList();

    private ValueFlags() {}

    /** One step. */
    public static UserValues read(HelmCall call) {
        return merging(call, "values", () -> {
            UserValues values = UserValues.EMPTY;
            List<String> files = call.list(FILES);
            for (int index = 0; index < files.size(); index++) {
                UserValues before = values;
                String name = files.get(index);
                Bytes file = content(call, "file/" + index, name);
                values = merging(call, "merge/" + index, () -> before.withFile(name, file, call.context()));
            }
            return set(call, values);
        });
    }

    private static UserValues set(HelmCall call, UserValues fromFiles) {
        List<String> read = new ArrayList<>();
        UserValues values = fromFiles;
        for (Map.Entry<SetFlag, Flag> setter : SETTERS.entrySet()) {
            for (String argument : call.list(setter.getValue())) {
                values = values.with(
                        setter.getKey(),
                        argument,
                        name -> {
                            read.add(name);
                            return content(call, "set-file/" + read.size(), name);
                        },
                        call.context());
            }
        }
        return values;
    }

    private static Bytes content(HelmCall call, String step, String name) {
        if (name.strip().equals("-")) {
            return call.stdin(step);
        }
        return ChartRepositories.isWebAddress(name)
                ? new ChartRepositories(call).download(step, ChartRepositories.Repository.of("", name), name)
                : call.content(step, () -> call.files().read(name));
    }

    private static UserValues merging(HelmCall call, String step, Supplier<UserValues> body) {
        return call.steps()
                .once(step, StepResult.Merged.class, () -> new StepResult.Merged(body.get()))
                .values();
    }
}
