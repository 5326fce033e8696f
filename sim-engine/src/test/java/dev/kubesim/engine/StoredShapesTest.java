package dev.kubesim.engine;

import dev.kubesim.engine.golden.GoldenLabsTest;
import dev.kubesim.engine.kernel.Versions;
import dev.kubesim.engine.stored.Release;
import dev.kubesim.engine.stored.ShapeGuard;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

final class StoredShapesTest {
    @Test
    void noShapeHasChangedWithoutAnUpgrade() throws IOException {
        new ShapeGuard(Path.of("src/test/resources/stored"), Versions.ENGINE, Release.allIn(GoldenLabsTest.ROOT))
                .check(EngineShapes.current());
    }
}
