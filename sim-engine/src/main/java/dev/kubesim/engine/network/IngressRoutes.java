package dev.kubesim.engine.network;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.model.Ingress;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Regexes;
import dev.kubesim.engine.text.Substrings;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Picks the Ingress rule for a request: the best host, and under it an exact path or else the longest. */
record IngressRoutes(StoreReader store) {
    private static final long MAX_NANOS = 10_000_000;

    /** @param path what the backend is asked for */
    record Route(Ingress ingress, JsonObject backend, String path) {}

    private record Candidate(Ingress ingress, JsonObject entry) {
        String path() {
            return entry.string("path", "/");
        }

        boolean isExact() {
            return entry.string("pathType").equals("Exact");
        }
    }

    /** @throws Work.Exceeded if the Ingresses' rules take too long, which a hundred clients may each ask for */
    Optional<Route> find(String host, String pathAndQuery) {
        return store.meter().limited(MAX_NANOS, () -> search(host, pathAndQuery));
    }

    /** The oldest first. */
    List<Ingress> served() {
        List<Resource> classes = store.list(Kinds.INGRESS_CLASS);
        List<Ingress> served = store.list(Ingress.KIND).stream()
                .filter(ingress -> ingress.isServed(classes))
                .sorted(Comparator.comparingLong(Ingress::createdAtMillis))
                .toList();
        served.forEach(ingress ->
                store.meter().charge(200 + 100L * ingress.spec().array("rules").size()));
        return served;
    }

    private Optional<Route> search(String host, String pathAndQuery) {
        List<Ingress> served = served();
        String ruleHost = served.stream()
                .flatMap(ingress -> ingress.rules().stream())
                .map(rule -> rule.string("host"))
                .filter(candidate -> Ingress.covers(candidate, host))
                .min(Comparator.comparing(candidate -> candidate.startsWith("*")))
                .orElse("");
        List<Candidate> candidates = new ArrayList<>();
        for (Ingress ingress : served) {
            rulesFor(ingress, ruleHost)
                    .flatMap(rule -> rule.object("http").objects("paths").stream())
                    .forEach(entry -> {
                        store.meter().charge(500L + entry.string("path").length() + pathAndQuery.length() / 4);
                        candidates.add(new Candidate(ingress, entry));
                    });
        }
        return candidates.stream()
                .sorted(Comparator.comparing((Candidate candidate) -> !candidate.isExact())
                        .thenComparing(candidate -> -candidate.path().length()))
                .flatMap(candidate -> match(candidate, pathAndQuery).stream())
                .findFirst()
                .or(() -> served.stream()
                        .filter(ingress -> ingress.spec().has("defaultBackend")
                                && (ingress.rules().isEmpty()
                                        || rulesFor(ingress, ruleHost).findAny().isPresent()))
                        .map(ingress -> new Route(ingress, ingress.spec().object("defaultBackend"), pathAndQuery))
                        .findFirst());
    }

    private static Stream<JsonObject> rulesFor(Ingress ingress, String host) {
        return ingress.rules().stream().filter(rule -> rule.string("host").equals(host));
    }

    /** With use-regex or rewrite-target, ingress-nginx reads paths as case-insensitive expressions. */
    private Optional<Route> match(Candidate candidate, String pathAndQuery) {
        Ingress ingress = candidate.ingress();
        String path = pathAndQuery.substring(0, (pathAndQuery + "?").indexOf('?'));
        String target = ingress.option("rewrite-target");
        JsonObject backend = candidate.entry().object("backend");
        if (target.isEmpty() && !ingress.option("use-regex").equals("true")) {
            return matchesPlainly(candidate, path)
                    ? Optional.of(new Route(ingress, backend, pathAndQuery))
                    : Optional.empty();
        }
        return groups(candidate.path(), path).map(groups -> {
            String rewritten = target;
            for (int group = 1; group <= 9; group++) {
                rewritten = Substrings.replace(
                        rewritten, "$" + group, group < groups.size() ? groups.get(group) : "", store.meter());
            }
            return new Route(
                    ingress,
                    backend,
                    target.isEmpty() ? pathAndQuery : rewritten + pathAndQuery.substring(path.length()));
        });
    }

    private static boolean matchesPlainly(Candidate candidate, String path) {
        return switch (candidate.entry().string("pathType")) {
            case "Exact" -> path.equals(candidate.path());
            case "Prefix" -> (path + "/").startsWith(CharMatcher.is('/').trimTrailingFrom(candidate.path()) + "/");
            default -> path.startsWith(candidate.path());
        };
    }

    /** An expression that cannot be read matches nothing. */
    private Optional<List<String>> groups(String expression, String path) {
        try {
            Matcher matcher = Regexes.matcher(
                    Regexes.compile(expression, Pattern.CASE_INSENSITIVE, store.meter()), path, store.meter());
            return matcher.lookingAt()
                    ? Optional.of(IntStream.rangeClosed(0, matcher.groupCount())
                            .mapToObj(group -> Strings.nullToEmpty(matcher.group(group)))
                            .toList())
                    : Optional.empty();
        } catch (BadInputException unreadable) {
            return Optional.empty();
        }
    }
}
