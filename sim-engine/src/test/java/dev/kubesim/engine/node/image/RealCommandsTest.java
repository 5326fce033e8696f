package dev.kubesim.engine.node.image;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

final class RealCommandsTest {
    @Test
    void everyListIsOfAnEntryOfTheCatalogue() {
        assertThat(Catalogue.builtIn().entries())
                .map(entry -> entry.repositories().get(0))
                .containsAll(RealCommands.repositories());
    }
}
