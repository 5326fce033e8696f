package dev.kubesim.engine.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.Trees;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

final class TextsTest {
    @Provide
    Arbitrary<String> whole() {
        return joined("a", "é", "😀");
    }

    @Provide
    Arbitrary<String> broken() {
        return joined("a", "😀", "\ud83d", "\ude00", "\"");
    }

    private static Arbitrary<String> joined(String... parts) {
        return Arbitraries.of(parts).list().ofMaxSize(12).map(list -> String.join("", list));
    }

    @Property(seed = "1", tries = 300)
    void aCutKeepsAsManyWholeCharactersAsFit(
            @ForAll("whole") String text, @ForAll @IntRange(min = 1, max = 12) int limit) {
        String start = Texts.truncate(text, limit, "");
        String end = Texts.tail(text, limit);
        List<String> pieces = Texts.pieces(text, limit);

        assertThat(text).startsWith(start).endsWith(end).isEqualTo(String.join("", pieces));
        assertThat(List.of(start, end))
                .allMatch(TextsTest::survivesUtf8)
                .allSatisfy(cut -> assertThat(cut.length()).isBetween(Math.min(text.length(), limit - 1), limit));
        assertThat(pieces).allMatch(TextsTest::survivesUtf8).allMatch(piece -> Texts.length(piece) <= limit);
    }

    @Property(seed = "1", tries = 300)
    void jsonCarriesAnyTextThroughBytesAndMendingChangesOnlyWhatIsBroken(@ForAll("broken") String text) {
        Json tree = JsonObject.of(text, List.of(text));
        String mended = Texts.wellFormed(text);

        assertThat(JsonText.parse(Bytes.utf8(tree.toString()).text())).isEqualTo(JsonObject.of(mended, List.of(text)));
        assertThat(mended).isEqualTo(Bytes.utf8(text).text().replace('?', '\ufffd'));
        assertThat(Trees.wellFormed(tree)).isEqualTo(JsonObject.of(mended, List.of(mended)));
    }

    private static boolean survivesUtf8(String text) {
        return Bytes.utf8(text).text().equals(text);
    }
}
