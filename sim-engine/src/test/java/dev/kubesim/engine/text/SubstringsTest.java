package dev.kubesim.engine.text;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;

final class SubstringsTest {
    @Property(tries = 1000, seed = "1")
    void itFindsWhatTheLibraryFinds(
            @ForAll @Chars({'a', 'b'}) @StringLength(max = 12) String filler,
            @ForAll @Chars({'a', 'b'}) @StringLength(min = 1, max = 20) String part,
            @ForAll @IntRange(max = 40) int from) {
        String text = filler + part.substring(0, part.length() / 2) + part + filler + part.substring(1) + filler;
        assertThat(Substrings.indexOf(text, part, from)).isEqualTo(text.indexOf(part, from));
        assertThat(Substrings.lastIndexOf(text, part, from)).isEqualTo(text.lastIndexOf(part, from));
        assertThat(Substrings.replace(text, part, "c", Work.UNCOUNTED)).isEqualTo(text.replace(part, "c"));
        assertThat(Substrings.split(text, part, Work.UNCOUNTED))
                .isEqualTo(Splitter.on(part).splitToList(text));
    }
}
