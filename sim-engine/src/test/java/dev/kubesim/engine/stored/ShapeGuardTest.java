package dev.kubesim.engine.stored;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.kubesim.engine.kernel.Versions;
import dev.kubesim.engine.kernel.upgrade.Upgrade;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class ShapeGuardTest {
    enum Power {
        ON,
        OFF
    }

    enum MorePower {
        BOOTING,
        OFF,
        ON
    }

    enum OtherPower {
        ON,
        DOWN
    }

    record Released(String name, Power power) {}

    record ClassesRenamed(@JsonProperty("name") String host, Power power) {}

    record Widened(@Nullable String name, MorePower power) {}

    record FieldRenamed(String host, Power power) {}

    record FieldAdded(String name, Power power, int boots) {}

    record FieldRemoved(String name) {}

    record TypeChanged(List<String> name, Power power) {}

    record ConstantRenamed(String name, OtherPower power) {}

    @TempDir
    private Path folder;

    private Release release;

    @BeforeEach
    void release() throws IOException {
        release = new Release(folder.resolve("released"));
        release.freeze(new Versions(List.of()), listing(Released.class));
        guard().regenerate(listing(Released.class));
    }

    @Test
    void aClassOrAFieldThatKeepsItsStoredNameChangesNothing() {
        assertThat(listing(ClassesRenamed.class).lines())
                .containsExactly(
                        "section/node object",
                        "section/node/name string",
                        "section/node/power =OFF",
                        "section/node/power =ON");
    }

    @Test
    void anAdditionNeedsOnlyToBeListed() throws IOException {
        Listing widened = listing(Widened.class);
        assertThatThrownBy(() -> guard().verify(widened)).hasMessageContaining("section/node/power =BOOTING");

        guard().regenerate(widened);

        guard().verify(widened);
    }

    @ParameterizedTest
    @ValueSource(
            classes = {
                FieldRenamed.class,
                FieldAdded.class,
                FieldRemoved.class,
                TypeChanged.class,
                ConstantRenamed.class
            })
    void aChangeNeedsAnUpgradeHoweverTheListingIsMadeAgain(Class<?> type) throws IOException {
        Listing changed = listing(type);
        assertThatThrownBy(() -> guard().verify(changed)).hasMessageContaining("Add an upgrade");
        assertThatThrownBy(() -> guard().regenerate(changed)).hasMessageContaining("no new upgrade");
        Files.write(folder.resolve("shapes.txt"), changed.lines());
        assertThatThrownBy(() -> guard().verify(changed)).hasMessageContaining("Add an upgrade");
        Files.delete(folder.resolve("shapes.txt"));
        assertThatThrownBy(() -> guard().regenerate(changed)).hasMessageContaining("no new upgrade");

        guard("first").regenerate(changed);

        guard("first").verify(changed);
    }

    @Test
    void anUpgradeAnswersOnlyForTheChangesThatItCameWith() throws IOException {
        guard("first").regenerate(listing(FieldRenamed.class));
        assertThat(folder.resolve("changes/first.txt")).hasContent("- section/node/name string\n+ section/node/host");

        assertThatThrownBy(() -> guard("first").regenerate(listing(FieldAdded.class)))
                .hasMessageContaining("+ section/node/boots");
    }

    @Test
    void aReleasedUpgradeCannotAnswerForALaterChange() throws IOException {
        guard("first").regenerate(listing(FieldRenamed.class));
        release = new Release(folder.resolve("released later"));
        release.freeze(guard("first").versions(), listing(FieldRenamed.class));
        Files.delete(folder.resolve("changes/first.txt"));
        guard("first").regenerate(listing(FieldAdded.class));

        assertThatThrownBy(() -> guard("first").verify(listing(FieldAdded.class)))
                .hasMessageContaining("+ section/node/boots");
    }

    private ShapeGuard guard(String... upgrades) {
        return new ShapeGuard(
                folder,
                new Versions(Stream.of(upgrades)
                        .map(name -> new Upgrade(name, stored -> {}))
                        .toList()),
                List.of(release));
    }

    private static Listing listing(Class<?> type) {
        Shapes shapes = new Shapes();
        shapes.add("section/node", type);
        return shapes.listing();
    }
}
