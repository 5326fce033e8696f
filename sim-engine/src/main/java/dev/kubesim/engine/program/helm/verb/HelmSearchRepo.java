package dev.kubesim.engine.program.helm.verb;

import com.google.common.base.CharMatcher;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.program.helm.repository.ChartRepositories;
import dev.kubesim.engine.program.helm.repository.RepositoryIndex;
import dev.kubesim.engine.program.helm.run.FieldOrder;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.program.helm.run.HelmOutput;
import dev.kubesim.engine.program.sprig.VersionConstraint;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Regexes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

final class HelmSearchRepo implements HelmVerb {
    static final Flag COLUMN_WIDTH =
            Flag.number("max-col-width", 50, "The most characters in a column; 0 is no limit.");
    private static final Flag REGEXP = Flag.bool("regexp,r", "Take the keyword as a regular expression.");
    private static final Flag VERSIONS = Flag.bool("versions,l", "List every version, not only the newest.");
    private static final Flag DEVEL = Flag.bool("devel", "Take prereleases too.");
    private static final Flag VERSION = Flag.text("version", "A range for the versions, such as ^1.2.");
    private static final Flag FAIL = Flag.bool("fail-on-no-result", "Fail if nothing is found.");
    private static final CommandUsage USAGE = CommandUsage.of(
                    "repo", "[keyword]", "Search the repositories that were added")
            .withExamples("nginx --versions")
            .with(COLUMN_WIDTH, REGEXP, VERSIONS, DEVEL, VERSION, FAIL, HelmOutput.FLAG);
    private static final FieldOrder ORDER = FieldOrder.of("name", "version", "app_version", "description");
    private static final char BETWEEN_FIELDS = 0x0b;

    /** @param rank in which field the keyword was found: the name, the whole name, the description or the keywords */
    private record Found(String name, int rank, RepositoryIndex.Entry entry) {}

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Operands operands() {
        return Operands.ANY;
    }

    @Override
    public void run(HelmCall call) {
        List<Found> all = search(call);
        String range = !call.text(VERSION).isEmpty() ? call.text(VERSION) : call.isOn(DEVEL) ? ">0.0.0-0" : ">0.0.0";
        VersionConstraint constraint =
                HelmFailure.explaining("an invalid version/constraint format", () -> VersionConstraint.parse(range));
        Set<String> shown = new TreeSet<>();
        List<JsonObject> data = new ArrayList<>();
        List<List<String>> rows =
                new ArrayList<>(List.of(List.of("NAME", "CHART VERSION", "APP VERSION", "DESCRIPTION")));
        for (Found found : all) {
            RepositoryIndex.Entry entry = found.entry;
            if (entry.satisfies(constraint) && (shown.add(found.name) || call.isOn(VERSIONS))) {
                rows.add(List.of(found.name, entry.version(), entry.appVersion(), entry.description()));
                data.add(JsonObject.of(
                        "name", found.name,
                        "version", entry.version(),
                        "app_version", entry.appVersion(),
                        "description", entry.description()));
            }
        }
        if (data.isEmpty() && call.isOn(FAIL)) {
            throw new BadInputException("no results found");
        }
        HelmOutput.print(
                call,
                Json.of(data),
                ORDER,
                () -> data.isEmpty()
                        ? "No results found\n"
                        : HelmOutput.table(rows, Math.max(0, call.number(COLUMN_WIDTH)), call.context()));
    }

    private static List<Found> search(HelmCall call) {
        ChartRepositories repositories = new ChartRepositories(call);
        List<ChartRepositories.Repository> added = repositories.readable("repositories");
        if (added.isEmpty()) {
            throw new BadInputException("no repositories configured");
        }
        Map<String, RepositoryIndex> indexes = new TreeMap<>();
        for (int place = 0; place < added.size(); place++) {
            String name = added.get(place).name();
            try {
                indexes.put(name, repositories.cachedIndex("index/" + place, name));
            } catch (HelmFailure failure) {
                call.warn("repo is corrupt or missing", "repo", name, "error", failure.message());
            }
        }
        String keyword = String.join(" ", call.operands());
        Pattern pattern = call.isOn(REGEXP)
                ? Regexes.compile(keyword, call.context())
                : Regexes.compile(Pattern.quote(keyword), Pattern.CASE_INSENSITIVE, call.context());
        List<Found> found = new ArrayList<>();
        indexes.forEach((repository, index) -> index.charts()
                .forEach(chart -> index.versions(chart).forEach(entry -> {
                    String line = entry.name() + BETWEEN_FIELDS + repository + "/" + entry.name() + BETWEEN_FIELDS
                            + entry.description() + BETWEEN_FIELDS + String.join(" ", entry.keywords());
                    call.context().charge(5000);
                    Matcher match = Regexes.matcher(pattern, line, call.context());
                    if (match.find()) {
                        int rank = CharMatcher.is(BETWEEN_FIELDS).countIn(line.substring(0, match.start()));
                        found.add(new Found(repository + "/" + chart, rank, entry));
                    }
                })));
        found.sort(Comparator.comparingInt(Found::rank).thenComparing(Found::name));
        return found;
    }
}
