package dev.kubesim.engine.apiserver.kinds;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.kubesim.engine.apiserver.kinds.DryRuns.Case;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.text.UnifiedDiff;
import dev.kubesim.engine.text.Work;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every recorded dry run gets Kubernetes' answer, except those that {@code known.txt} lists, which must not. */
final class RecordedAnswersTest {
    @ParameterizedTest
    @CsvSource({
        "samples.jsonl, 67",
        "creations-5.jsonl.gz, 1000",
        "creations-777.jsonl.gz, 2000",
        "updates-4242.jsonl.gz, 1000"
    })
    void answersAsKubernetesDid(String file, int count) throws IOException {
        List<Case> cases = DryRuns.replay(file);
        assertThat(cases).hasSize(count);
        assertThat(String.join("\n", surprises(cases, known(file)))).isEmpty();
    }

    @Test
    void aNewDisagreementAndAKnownOneThatIsGoneAreBothSurprises() {
        JsonObject accepted = JsonObject.of("answer", "accepted");
        List<Case> cases = List.of(
                new Case("same", accepted, accepted), new Case("other", accepted, JsonObject.of("answer", "422")));
        assertThat(surprises(cases, List.of("other"))).isEmpty();
        assertThat(surprises(cases, List.of())).singleElement().asString().startsWith("differs: other");
        assertThat(surprises(cases, List.of("other", "same")))
                .containsExactly("is listed as known, but does not differ: same");
    }

    private static List<String> surprises(List<Case> cases, List<String> known) {
        List<Case> differing = cases.stream().filter(one -> !one.agrees()).toList();
        return Stream.concat(
                        differing.stream()
                                .filter(one -> !known.contains(one.name()))
                                .map(RecordedAnswersTest::difference),
                        known.stream()
                                .filter(name -> differing.stream()
                                        .noneMatch(one -> one.name().equals(name)))
                                .map(name -> "is listed as known, but does not differ: " + name))
                .toList();
    }

    private static String difference(Case one) {
        return "differs: " + one.name() + "\n"
                + UnifiedDiff.of("Kubernetes", shown(one.recorded()), "KubeSim", shown(one.ours()), Work.UNCOUNTED);
    }

    private static String shown(JsonObject answer) {
        return answer.string("answer") + "\n" + JsonText.indented(answer.without("answer"), " ") + "\n";
    }

    /** Each paragraph of the list gives a reason after "# ", and then its cases after the name of their recording. */
    private static List<String> known(String file) throws IOException {
        String list = Resources.toString(Resources.getResource("differential/known.txt"), UTF_8);
        assertThat(list.split("\n\n")).allMatch(paragraph -> paragraph.startsWith("# "), "starts with a reason");
        String prefix = file.substring(0, file.indexOf('.')) + " ";
        return list.lines()
                .filter(line -> line.startsWith(prefix))
                .map(line -> line.substring(prefix.length()))
                .toList();
    }
}
