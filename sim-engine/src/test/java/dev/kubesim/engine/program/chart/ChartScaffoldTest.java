package dev.kubesim.engine.program.chart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.text.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class ChartScaffoldTest {
    private static final Path FOLDER = Path.of("src/test/resources/scaffold");

    @ParameterizedTest
    @ValueSource(strings = {"default", "named", "everything"})
    void itRendersTheObjectsOfTheChartThatHelmCreates(String name) throws IOException {
        FixedHost host = new FixedHost();
        Bytes values = Bytes.copyOf(Files.readAllBytes(FOLDER.resolve(name + "-values.yaml")));
        Rendering rendering = host.render(
                ChartLoader.fromFolder("/shop", ChartScaffold.files("shop"), host),
                UserValues.EMPTY.withFile(name, values, host),
                ChartCapabilities.clientOnly(),
                false);
        assertThat(Stream.concat(
                                rendering.manifests().stream(),
                                rendering.hooks().stream().map(ChartHook::manifest))
                        .map(manifest -> YamlText.parse(manifest.content())))
                .containsExactlyElementsOf(YamlText.parseAll(Files.readString(FOLDER.resolve(name + "-objects.yaml"))));
        assertThat(rendering.notes()).startsWith("shop ");
    }
}
