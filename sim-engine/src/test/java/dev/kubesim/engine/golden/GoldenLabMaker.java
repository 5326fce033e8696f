package dev.kubesim.engine.golden;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.kubesim.engine.EngineShapes;
import dev.kubesim.engine.kernel.Versions;
import dev.kubesim.engine.stored.Release;
import dev.kubesim.engine.text.Bytes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Makes a release's golden labs, in the new folder that {@code -Dgolden=NAME} names. It plays the {@link Stories}, and
 * keeps a few of their moments that together hold everything. If something is in none, add it to a story. With {@code
 * -Dgolden.engine=JAR}, that engine plays them; it must have this one's version of stored state.
 */
@EnabledIfSystemProperty(named = "golden", matches = ".+")
final class GoldenLabMaker {
    private record Candidate(String name, Bytes content, Set<String> holds) {}

    @Test
    void make() throws Exception {
        Coverage coverage = new Coverage(EngineShapes.current(), Versions.ENGINE);
        Set<String> wanted = coverage.wanted();
        List<Candidate> kept = new ArrayList<>();
        Map<Set<String>, Candidate> moments = new LinkedHashMap<>();
        BiConsumer<String, byte[]> files = (name, content) -> {
            Set<String> holds = Sets.intersection(coverage.of(name, content).filled(), wanted)
                    .immutableCopy();
            Candidate candidate = new Candidate(name, Bytes.copyOf(content), holds);
            if (name.endsWith(Recording.JOURNAL)) {
                kept.add(candidate);
            } else {
                moments.putIfAbsent(holds, candidate);
            }
        };
        Variant.run(Path.of(System.getProperty("golden.engine", "target/classes")), Stories.class, files);

        for (Set<String> left = missing(wanted, kept); !left.isEmpty(); left = missing(wanted, kept)) {
            Set<String> missing = left;
            Candidate best = moments.values().stream()
                    .max(Comparator.comparingInt(
                            moment -> Sets.intersection(missing, moment.holds()).size()))
                    .orElseThrow();
            assertThat(Sets.intersection(missing, best.holds()))
                    .as("no story holds any of %s", missing)
                    .isNotEmpty();
            kept.add(best);
        }
        for (Candidate candidate : List.copyOf(kept)) {
            if (candidate.name().endsWith(Recording.SNAPSHOT)) {
                kept.remove(candidate);
                if (!missing(wanted, kept).isEmpty()) {
                    kept.add(candidate);
                }
            }
        }

        Release release = new Release(GoldenLabsTest.ROOT.resolve(System.getProperty("golden")));
        release.freeze(Versions.ENGINE, coverage.listing());
        for (Candidate candidate : kept) {
            Files.write(
                    release.folder().resolve(candidate.name()),
                    candidate.content().toArray());
        }
    }

    private static Set<String> missing(Set<String> wanted, List<Candidate> kept) {
        return wanted.stream()
                .filter(part ->
                        kept.stream().noneMatch(candidate -> candidate.holds().contains(part)))
                .collect(ImmutableSet.toImmutableSet());
    }
}
