package dev.kubesim.engine.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.shell.utility.files.Tarballs;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Work;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class TarballsTest {
    private static final Map<String, Bytes> FILES =
            ImmutableMap.of("c/z", Bytes.utf8("first"), "c/" + "long".repeat(40), Bytes.EMPTY);

    @Test
    void tarReadsWhatIsPackedAndTheReverse() {
        Simulation lab = Simulation.start(Settings.withSeed(1));
        Bytes packed = Tarballs.pack(FILES, 0, Work.UNCOUNTED);
        lab.apply(new Input.WriteFile(Actor.ADMIN, "a.tgz", packed));
        lab.execute("tar xzf a.tgz; ln -s z c/link; tar cf b.tar c");

        assertThat(Tarballs.unpack(packed, Work.UNCOUNTED)).containsExactlyEntriesOf(FILES);
        assertThat(Tarballs.unpack(lab.readFile("b.tar"), Work.UNCOUNTED)).isEqualTo(FILES);
    }

    @Test
    void whatIsDamagedOrVastIsRefused() {
        Bytes plain = Tarballs.gunzip(Tarballs.pack(FILES, 0, Work.UNCOUNTED), Work.UNCOUNTED);
        Bytes vast = Tarballs.gzip(Bytes.copyOf(new byte[(16 << 20) + 1]), Work.UNCOUNTED);

        assertThatThrownBy(() -> Tarballs.unpack(plain.slice(0, 600), Work.UNCOUNTED))
                .hasMessage("unexpected EOF");
        assertThatThrownBy(() -> Tarballs.unpack(Bytes.utf8("x".repeat(600)), Work.UNCOUNTED))
                .hasMessageContaining("invalid tar header");
        assertThatThrownBy(() -> Tarballs.unpack(vast, Work.UNCOUNTED)).hasMessageContaining("16 MiB");
    }
}
