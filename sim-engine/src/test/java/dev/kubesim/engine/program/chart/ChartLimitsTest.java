package dev.kubesim.engine.program.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Maps;
import dev.kubesim.engine.kernel.WorkMeter;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a lab does where the real helm would run on, crash, or ask the Internet. */
final class ChartLimitsTest {
    private static final String METADATA = "{apiVersion: v2, name: shop, version: 1.0.0}";

    private final FixedHost host = new FixedHost();

    private Chart load(Map<String, String> files) {
        Map<String, String> all = new TreeMap<>(Map.of("Chart.yaml", METADATA));
        all.putAll(files);
        return ChartLoader.fromFolder("/chart", RecordedChartsTest.filesOf(all), host);
    }

    private Rendering render(Map<String, String> files) {
        return host.render(load(files), UserValues.EMPTY, ChartCapabilities.clientOnly(), false);
    }

    private Rendering render(String template) {
        return render(Map.of("templates/a.yaml", template));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '~', textBlock = """
            {{ repeat 9000000000 "ab" }}                                                  => limited to 64 MiB
            {{ until 9000000000 }}                                                        => limited to 64 MiB
            {{ randAlpha 9000000000 }}                                                    => limited to 64 MiB
            {{ repeat 99999 "\\n" | indent 99999 }}                                       => limited to 64 MiB
            {{ repeat 99999 "a" | replace "a" (repeat 99999 "b") }}                       => limited to 64 MiB
            {{ regexReplaceAll "" (repeat 99999 "a") (repeat 99999 "b") }}                => limited to 64 MiB
            {{ until 9999 | join (repeat 99999 "a") }}                                    => limited to 64 MiB
            {{ printf "%999999d" (until 9999) }}                                          => limited to 64 MiB
            {{ $l := list 1 }}{{ range 99 }}{{ $l = concat $l $l }}{{ end }}              => limited to 64 MiB
            {{ $l := repeat 9999 "a" }}{{ range 99 }}{{ $l = list $l $l }}{{ end }}{{ toYaml $l }} => limited to 64 MiB
            {{ range 9000000000 }}{{ end }}                                               => limited to 5000000 steps
            {{ $_ := set .Values "me" .Values }}{{ toYaml .Values }}                      => holds itself
            {{ $_ := set .Values "me" .Values }}{{ .Values }}                             => holds itself
            {{ $_ := set .Values "me" .Values }}{{ deepCopy .Values }}                    => holds itself
            {{ $_ := set .Values "me" .Values }}{{ merge .Values .Values }}               => holds itself
            {{ $_ := set .Values "me" .Values }}{{ toToml .Values }}                      => holds itself
            {{ define "a" }}{{ include "a" . }}{{ end }}{{ include "a" . }}               => nested reference name: a
            {{ define "a" }}{{ template "a" . }}{{ end }}{{ template "a" . }}             => maximum template depth
            {{ tpl "{{ tpl . . }}" "{{ tpl . . }}" }}                                     => maximum template depth
            {{ .Files.Glob (repeat 20 "{a,b}") }}                                         => 256 alternatives
            {{ repeat 10001 "a: 1\\n---\\n" }}                                            => 10000 documents
            """)
    void aRunawayEndsAtALimitThatItNames(String template, String limit) {
        assertThatThrownBy(() -> render(template))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(limit);
    }

    @Test
    void aFunctionThatALabLacksGivesANoticeOnlyWhenItIsCalled() {
        assertThat(render("a: {{ if false }}{{ fromToml \"\" }}{{ end }}1").manifests())
                .hasSize(1);
        assertThatThrownBy(() -> render("{{ tpl \"{{ derivePassword 1 `long` `a` `b` `c` }}\" . }}"))
                .isInstanceOf(NotSimulatedException.class)
                .hasMessage("the template function derivePassword is not simulated");
    }

    @Test
    void aSchemaOnTheInternetIsPassedOverWithANotice() {
        render(Map.of("values.schema.json", "{\"$ref\": \"https://example.com/a.json#/b\"}"));
        assertThat(host.warnings)
                .hasToString(
                        "kubesim: values were not checked against https://example.com/a.json, since a lab fetches no schema\n");
    }

    @Test
    void aFormatThatALabCannotCheckGivesOneNotice() {
        render(
                Map.of(
                        "values.yaml",
                        "{a: x, b: z}",
                        "values.schema.json",
                        "{\"$schema\": \"http://json-schema.org/draft-07/schema#\", \"additionalProperties\": {\"format\": \"duration\"}}"));
        assertThat(host.warnings)
                .hasToString("kubesim: values were not checked for the format duration, which is not simulated\n");
    }

    @Test
    void aSchemaThatRefersToItselfIsRefused() {
        assertThatThrownBy(() -> render(Map.of("values.schema.json", "{\"$ref\": \"#\"}")))
                .hasMessageContaining("refers to itself");
    }

    /** The work must be more than one step allows, and no step may come near that. */
    private List<Manifest> renderInSteps(Map<String, String> files) {
        RenderRequest request = new RenderRequest(
                load(files),
                UserValues.EMPTY,
                new ReleaseOptions("a", "default", 1, false),
                ChartCapabilities.clientOnly(),
                false,
                false);
        List<Long> charges = new ArrayList<>();
        Rendering rendering = Rendering.START;
        while (!rendering.isDone()) {
            host.charged = 0;
            rendering = rendering.advance(request, host);
            charges.add(host.charged);
        }
        assertThat(charges.stream().mapToLong(Long::longValue).sum()).isGreaterThan(WorkMeter.MAX_NANOS);
        assertThat(charges).allMatch(charge -> charge < WorkMeter.MAX_NANOS * 2 / 3);
        return rendering.manifests();
    }

    @Test
    void outputThatOneStepCannotReadIsReadInSeveral() {
        String template = "{{ range 100 }}\n---\nlist:\n{{ repeat 2000 \"- a\\n\" }}{{ end }}";
        assertThat(renderInSteps(Map.of("templates/a.yaml", template))).hasSize(100);
    }

    @Test
    void whatOneTemplateChangesIsThereForTheNextInALaterStep() {
        String work = "{{ $_ := randAlpha 1500000 }}";
        String first = """
                {{ $shared := dict "n" 1 }}{{ $_ := set $shared "self" $shared }}
                {{ $kept := list $shared 1e6 (add 1 1) (b64dec "/+8A") (semver "v1.2") (concat list) (split "," "a") nil }}
                {{ $_ := set .Values "kept" $kept }}{{ $_ := set .Values "shared" $shared }}""";
        String last = """
                # {{ (first .Values.kept).self.n }} {{ range rest .Values.kept }}{{ typeOf . }} {{ end }}
                {{- index .Values.kept 3 | b64enc }} {{ (index .Values.kept 4).Original }} {{ index .Values.kept 5 | toJson }}
                {{- " " }}{{ .Files.Get "file" }} {{ .Values.cache.a }} {{ .Capabilities.APIVersions.Has "v1" }}""";
        List<Manifest> manifests = renderInSteps(Map.of(
                "file",
                "text",
                "charts/cache/Chart.yaml",
                "{name: cache, version: 1.0.0}",
                "templates/d.yaml",
                first + work,
                "templates/c.yaml",
                "{{ $_ := set .Values.shared \"n\" 2 }}" + work,
                "templates/b.yaml",
                "{{ $_ := set .Subcharts.cache.Values \"a\" 3 }}" + work,
                "templates/a.yaml",
                last));
        assertThat(manifests)
                .extracting(Manifest::content)
                .containsExactly(
                        "# 2 float64 int64 string *semver.Version []interface {} map[string]string <nil> /+8A v1.2 null text 3 true");
    }

    @Test
    void oneTemplateMayReadMoreYamlThanOneStepCan() {
        String template =
                "# {{ range $i := 10 }}{{ (printf \"id: %d\\nlist:\\n%s\" $i (repeat 20000 \"- a\\n\") | fromYaml).id }}{{ end }}";
        assertThat(renderInSteps(Map.of("templates/a.yaml", template)))
                .extracting(Manifest::content)
                .containsExactly("# 0123456789");
    }

    @Test
    void filesAsEditorsSaveThemGiveTheSameObjects() {
        Map<String, String> clean = Map.of(
                "Chart.yaml", "apiVersion: v2\nname: shop\nversion: 1.0.0\n",
                ".helmignore", "*.bak\nold/\n",
                "templates/a.bak", "{{ fail \"ignored\" }}\n",
                "values.yaml", "a: 1\n---\nb: [x]\n",
                "values.schema.json", "{\n\"required\": [\"a\"]\n}\n",
                "templates/a.yaml",
                        "a: {{ .Values.a }}\n{{- if true }}\n---\nb: {{ toYaml .Values.b | nindent 2 }}\n{{- end }}\n");
        Function<Map<String, String>, List<Json>> objects = files -> render(files).manifests().stream()
                .map(manifest -> YamlText.parse(manifest.content()))
                .toList();
        assertThat(objects.apply(Maps.transformValues(
                        clean, text -> "\ufeff" + text.strip().replace("\n", "\r\n"))))
                .isEqualTo(objects.apply(clean))
                .hasSize(2);
    }
}
