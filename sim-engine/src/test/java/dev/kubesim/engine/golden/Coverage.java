package dev.kubesim.engine.golden;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kubesim.engine.kernel.Snapshots;
import dev.kubesim.engine.kernel.Versions;
import dev.kubesim.engine.kernel.upgrade.StoredTree;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.stored.Listing;
import dev.kubesim.engine.stored.Survey;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import tools.jackson.databind.node.POJONode;

/** What a release's golden labs must hold between them, by that release's own listing, and what one of its files holds. */
record Coverage(Listing listing, Versions versions) {
    private static final Pattern WANTED_PATHS = Pattern.compile(String.join(
            "|", "section/[^/]+/[^/(]+ .*", "section/.* tree.*", "(timer|program)/[^/]+ .*", ".*/@type=[^/]+ object"));
    private static final Pattern WANTED_CONSTANTS = Pattern.compile("(timer/.*|name/fault) =.*");

    /** Each field of each section, each tree in one, and each timer, program, fault, input and other case. */
    SortedSet<String> wanted() {
        SortedSet<String> wanted = new TreeSet<>();
        for (String line : listing.lines()) {
            if (WANTED_CONSTANTS.matcher(line).matches()) {
                wanted.add(line);
            } else if (WANTED_PATHS.matcher(line).matches()) {
                wanted.add(line.substring(0, line.indexOf(' ')));
            }
        }
        return wanted;
    }

    Survey of(String name, byte[] content) {
        Survey survey = new Survey(listing);
        if (name.endsWith(Recording.SNAPSHOT)) {
            StoredTree stored = Snapshots.inspect(content, versions);
            stored.find("section/chaos/active/*/request/json")
                    .forEach(request -> survey.filled()
                            .add("name/fault =" + ((JsonObject) ((POJONode) request).getPojo()).string("type")));
            return survey.of(stored);
        }
        new String(content, UTF_8).lines().forEach(line -> {
            StoredTree stored =
                    versions.upgraded(line.substring(line.indexOf(' ') + 1).getBytes(UTF_8), "input");
            survey.of(stored);
            // A fault that is over at once is in no snapshot.
            stored.find("input/@type=inject-fault/fault").stream()
                    .filter(fault -> !fault.has("durationSeconds"))
                    .forEach(fault -> survey.filled()
                            .add("name/fault =" + fault.get("type").asString()));
        });
        return survey;
    }
}
