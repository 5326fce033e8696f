package dev.kubesim.engine.program.helm.verb;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.program.helm.repository.ChartRepositories;
import dev.kubesim.engine.program.helm.run.FieldOrder;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmOutput;
import java.util.ArrayList;
import java.util.List;

final class HelmRepoList implements HelmVerb {
    private static final CommandUsage USAGE = CommandUsage.of("list,ls", "", "List the repositories that were added")
            .with(HelmList.NO_HEADERS, HelmOutput.FLAG);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Operands operands() {
        return Operands.exactly(0);
    }

    @Override
    public void run(HelmCall call) {
        List<ChartRepositories.Repository> all = new ChartRepositories(call).readable("repositories");
        if (all.isEmpty() && HelmOutput.of(call) == HelmOutput.TABLE) {
            call.remark("no repositories to show");
            return;
        }
        List<List<String>> rows =
                new ArrayList<>(call.isOn(HelmList.NO_HEADERS) ? List.of() : List.of(List.of("NAME", "URL")));
        all.forEach(repository -> rows.add(List.of(repository.name(), repository.url())));
        HelmOutput.print(
                call,
                Json.of(all.stream()
                        .map(repository -> JsonObject.of("name", repository.name(), "url", repository.url()))
                        .toList()),
                FieldOrder.MAP,
                () -> HelmOutput.table(rows, call.context()));
    }
}
