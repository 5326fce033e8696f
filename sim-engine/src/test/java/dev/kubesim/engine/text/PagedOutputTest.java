package dev.kubesim.engine.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

final class PagedOutputTest {
    @Test
    void pagedBytesAreLikeAnyOthers() {
        Random random = new Random(1);
        byte[] whole = new byte[200_000];
        random.nextBytes(whole);
        PagedOutput out = new PagedOutput(whole.length);
        for (int done = 0, count; done < whole.length; done += count) {
            count = Math.min(whole.length - done, random.nextInt(70_000));
            out.write(whole, done, count);
        }
        Bytes paged = out.toBytes();

        assertThat(paged).isEqualTo(Bytes.copyOf(whole)).hasSameHashCodeAs(Bytes.copyOf(whole));
        assertThat(paged.stream()).hasBinaryContent(whole);
        assertThat(paged.slice(30_000, 99_000).toArray()).isEqualTo(Arrays.copyOfRange(whole, 30_000, 99_000));
        assertThatThrownBy(() -> out.write(0)).isInstanceOf(PagedOutput.Full.class);
    }
}
