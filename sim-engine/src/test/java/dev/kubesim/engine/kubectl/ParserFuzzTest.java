package dev.kubesim.engine.kubectl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.kubectl.printers.KubectlFunctions;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonPath;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.model.template.GoTemplate;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Damaged input ends in a result or in a {@link BadInputException}, and never in anything else. */
final class ParserFuzzTest {
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 4000);
    private static final String NOISE = "{}[]()<>'\"`\\$@.*,:|&!?=-#%~ \t\n0129aen\0é";
    private static final Json OBJECT =
            YamlText.parse("{items: [{name: a, n1: 1, tags: [x, z], none: null}, {name: b, n1: 2.5, up: true}]}");

    @Test
    void yaml() {
        fuzz(
                text -> YamlText.parseAll(text).forEach(YamlText::write),
                "a: &x {b: [1, 'two', \"3\\x41\"]}\nc:\t*x\n<<: *x\n---\n- |+\n  text\n- >-\n  more\n- !!binary aGk=\n- ? k\n  : 0x1f # note\n",
                "%YAML 1.1\n---\n{\"a\": !!int 1, b: !<tag:x> .5e3, c: \"\\U0001F600\"}\n...\n");
    }

    @Test
    void jsonPath() {
        fuzz(
                text -> JsonPath.parse(text).print(OBJECT, Work.UNCOUNTED),
                "{range .items[*]}{.name}{\"\\t\"}{range .tags[0:2:1]}{@}{end}{end}",
                "{.items[?(@.name==\"a\")].tags[-1:]} {..name} {.items[0,1]['name','n1']} {.items[?(@.up)].*} {.items[?(@.n1>=1)].a\\.b}");
    }

    @Test
    void goTemplate() {
        fuzz(
                text -> GoTemplate.parse("output", text, KubectlFunctions.ALL)
                        .run(OBJECT, true, new StringBuilder(), Work.UNCOUNTED),
                "{{range $i, $e := .items}}{{if eq $i 0}}{{continue}}{{else if .up}}{{printf \"%5s %.2f %d\" .name .n1 $i}}{{end}}{{else}}-{{end}}",
                "{{define \"t\"}}{{len .}}{{end}}{{- /* c */ -}}{{$x := index .items 0 \"tags\"}}{{$x = slice $x 1}}{{with $x}}{{template \"t\" .}}{{end}}{{(or 0 `a`) | html}}");
    }

    @Test
    void runawaysEndAtALimit() {
        for (String template : List.of(
                "{{define \"t\"}}{{template \"t\"}}{{end}}{{template \"t\"}}",
                "{{range 2000000000}}{{end}}",
                "{{$x := \"a\"}}{{range 99}}{{$x = print $x $x}}{{end}}",
                "{{" + "(".repeat(5000))) {
            assertThatThrownBy(() -> GoTemplate.parse("output", template, KubectlFunctions.ALL)
                            .run(OBJECT, true, new StringBuilder(), Work.UNCOUNTED))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageFindingMatch("limit|maximum");
        }
        assertThatThrownBy(() -> JsonPath.parse("{" + "['a','a']".repeat(40) + "}")
                        .print(YamlText.parse("{a: ".repeat(41) + "1" + "}".repeat(41)), Work.UNCOUNTED))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("limit");
    }

    private static void fuzz(Consumer<String> parser, String... samples) {
        RandomStream random = new RandomStream(1);
        int refused = 0;
        for (int round = 0; round < ROUNDS; round++) {
            String text = damage(samples[round % samples.length], random);
            try {
                parser.accept(text);
            } catch (BadInputException expected) {
                refused++;
            } catch (RuntimeException | StackOverflowError e) {
                throw new AssertionError(GoStrings.quote(text), e);
            }
        }
        assertThat(refused)
                .as("the damage is neither always harmless nor always fatal")
                .isBetween(ROUNDS / 20, ROUNDS * 19 / 20);
    }

    private static String damage(String sample, RandomStream random) {
        StringBuilder text = new StringBuilder(sample);
        for (int changes = 1 + random.nextInt(3); changes > 0 && !text.isEmpty(); changes--) {
            int at = random.nextInt(text.length());
            switch (random.nextInt(4)) {
                case 0 -> text.insert(at, NOISE.charAt(random.nextInt(NOISE.length())));
                case 1 -> text.delete(at, at + 1 + random.nextInt(4));
                case 2 ->
                    text.insert(random.nextInt(text.length()), text.substring(at, Math.min(text.length(), at + 12)));
                default -> text.setLength(at);
            }
        }
        return text.toString();
    }
}
