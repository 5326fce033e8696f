package dev.kubesim.engine.program.chart;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.kubesim.engine.model.template.GoBytes;
import dev.kubesim.engine.model.template.GoList;
import dev.kubesim.engine.model.template.GoMap;
import dev.kubesim.engine.model.template.TemplateBudget;
import dev.kubesim.engine.model.template.TemplateCall;
import dev.kubesim.engine.program.sprig.FunctionTable;
import dev.kubesim.engine.program.sprig.JsonFunctions;
import dev.kubesim.engine.program.sprig.PathFunctions;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.function.Function;

/** {@code .Files} and its methods. */
final class ChartFiles {
    private static final String TYPE = "engine.files";
    private static final GoBytes NONE = new GoBytes(Bytes.EMPTY);

    private ChartFiles() {}

    static GoMap forTemplates(List<ChartFile> files, TemplateBudget budget) {
        budget.allocateEntries(4L * files.size());
        GoMap map = GoMap.empty(TYPE, NONE);
        files.forEach(file -> map.put(file.name(), new GoBytes(file.data())));
        return map;
    }

    static void addMethods(FunctionTable table) {
        table.addMethod(TYPE, "GetBytes", "string", ChartFiles::named);
        table.addMethod(TYPE, "Get", "string", call -> named(call).text(call.budget()));
        table.addMethod(TYPE, "Lines", "string", ChartFiles::lines);
        table.addMethod(TYPE, "Glob", "string", ChartFiles::matching);
        table.addMethod(TYPE, "AsConfig", "", call -> asYaml(call, content -> content.text(call.budget())));
        table.addMethod(TYPE, "AsSecrets", "", call -> asYaml(call, content -> content));
    }

    private static GoBytes named(TemplateCall call) {
        GoMap files = (GoMap) call.receiver();
        call.budget().charge(files.nanosToFind(call.string(0)));
        return (GoBytes) files.get(call.string(0));
    }

    private static GoList lines(TemplateCall call) {
        String text = named(call).text(call.budget());
        call.budget().allocateEntries(CharMatcher.is('\n').countIn(text));
        List<String> lines = Splitter.on('\n').splitToList(text);
        return GoList.ofStrings(lines.get(lines.size() - 1).isEmpty() ? lines.subList(0, lines.size() - 1) : lines);
    }

    /** A pattern that cannot be read matches every file. */
    private static GoMap matching(TemplateCall call) {
        FileGlob glob = (FileGlob) JsonFunctions.orElse(
                () -> FileGlob.extended(call.string(0), call.budget()),
                error -> FileGlob.extended("**", call.budget()));
        GoMap found = GoMap.empty(TYPE, NONE);
        ((GoMap) call.receiver()).entries().forEach((name, content) -> {
            if (glob.matches(name, call.budget())) {
                call.budget().allocateEntries(4);
                found.put(name, content);
            }
        });
        return found;
    }

    private static String asYaml(TemplateCall call, Function<GoBytes, Object> show) {
        GoMap byName = GoMap.empty();
        ((GoMap) call.receiver())
                .entries()
                .forEach((name, content) -> byName.put(PathFunctions.base(name), show.apply((GoBytes) content)));
        return ChartFunctions.toYaml(byName, call.budget());
    }
}
